// Who is at the page: what the address brought, or else what was kept from the last visit.

import { stored } from "./storage.js";

const key = stored("sessionStorage", "key");
const guest = stored("localStorage", "guest");

const query = new URLSearchParams(location.search);
const fragment = new URLSearchParams(location.hash.slice(1));
const code = fragment.get("j") ?? "";
const launch = fragment.get("tgWebAppData") ?? "";
const broughtKey = fragment.get("k") ?? query.get("k") ?? "";

export const isMiniApp = launch !== "";

let brought = { code, launch };
if (broughtKey || code || launch) key.set(broughtKey);
// An invitation stays until it is used, so that "Open in browser" carries it along.
if (!code) clearAddress();
// A link that is opened in this tab changes the fragment alone, which loads nothing.
addEventListener("hashchange", () => location.reload());

function clearAddress() {
  history.replaceState(null, "", location.pathname);
}

/** @param {string} [name] as typed at the door @returns {EnterData} */
export function greeting(name) {
  return {
    type: "enter",
    ...brought,
    key: key.get(),
    guest: guest.get(),
    name,
    locale: navigator.language,
    is_visible: !document.hidden,
  };
}

/** @param {EnteredData} entered */
export function remember(entered) {
  brought = { code: "", launch: "" };
  key.set(entered.key ?? "");
  if (entered.guest) guest.set(entered.guest);
  clearAddress();
}
