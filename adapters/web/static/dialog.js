// The one dialog, which rises over the screen. Older iPhones have no <dialog>.

import { byId, element, focusable, iconButton, withAttributes } from "./dom.js";
import { word } from "./words.js";

const backdrop = byId("backdrop");
const dialog = byId("dialog");
const screens = byId("screens");

/** @type {Element | null} */
let opener = null;

/** It replaces any that is open. @param {string} label @param {import("./dom.js").Child[]} content */
export function openDialog(label, ...content) {
  if (!isDialogOpen()) opener = document.activeElement;
  const body = withAttributes(element("div", "dialog-body scrolls", ...content), { tabindex: 0 });
  dialog.replaceChildren(body, iconButton("close", word("close"), closeDialog));
  dialog.setAttribute("aria-label", label);
  setOpen(true);
  (body.querySelector("form")?.querySelector("input") ?? body).focus({ preventScroll: true });
}

export function closeDialog() {
  if (!isDialogOpen()) return;
  setOpen(false);
  dialog.replaceChildren();
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
}

export function isDialogOpen() {
  return !backdrop.hidden;
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  backdrop.hidden = !isOpen;
  screens.toggleAttribute("inert", isOpen);
}

/** @param {KeyboardEvent} event */
function keepFocusInside(event) {
  const stops = focusable(dialog);
  const [first, last] = event.shiftKey
    ? [stops[stops.length - 1], stops[0]]
    : [stops[0], stops[stops.length - 1]];
  if (document.activeElement !== last) return;
  event.preventDefault();
  first.focus();
}

backdrop.addEventListener("click", ({ target }) => target === backdrop && closeDialog());
dialog.addEventListener("keydown", (event) => event.key === "Tab" && keepFocusInside(event));
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeDialog());
