// What the dialog shows: the host's longer answers, the menu and the reactions.

import { act } from "./acts.js";
import { soundSwitch } from "./alerts.js";
import { buttonRow, controlButton, panel } from "./controls.js";
import { closeDialog, openDialog } from "./dialog.js";
import { button, element, iconButton, withAttributes } from "./dom.js";
import { toast } from "./news.js";
import { plain, word } from "./words.js";

/** @param {SheetData} sheet */
export function openSheet(sheet) {
  const { image, link, file } = sheet;
  // The lines say whatever the picture shows.
  const picture = image && withAttributes(element("img", "picture"), { src: image, alt: "" });
  const title = plain(sheet.panel.lines?.[0] ?? []) || word("menu");
  openDialog(title, panel(sheet.panel, picture, link && sharing(link), file && saving(...file)));
}

/** @param {ControlData[]} controls */
export function menuButton(controls) {
  const open = () => openList(word("menu"), "menu-list", controls, soundSwitch());
  return iconButton("menu", word("menu"), open);
}

/** @param {ControlData[]} controls */
export function reactionsButton(controls) {
  return iconButton("react", word("react"), () => openList(word("react"), "reactions", controls));
}

/** @param {string} title @param {string} className @param {ControlData[]} controls
 * @param {HTMLElement[]} extras */
function openList(title, className, controls, ...extras) {
  const use = (/** @type {string} */ data) => {
    closeDialog();
    act(data);
  };
  const list = element("div", className, ...controls.map((each) => controlButton(each, use)));
  openDialog(title, element("div", "panel", element("h2", "", title), list, ...extras));
}

/** @param {string} link */
function sharing(link) {
  const attributes = { value: link, readonly: true, "aria-label": word("link") };
  const field = withAttributes(element("input"), attributes);
  const copy = () => {
    // Unlike the clipboard's own interface, this works without HTTPS, as on a home network.
    field.focus();
    field.setSelectionRange(0, link.length);
    if (document.execCommand("copy")) toast([[word("copied"), "", ""]]);
  };
  const share = () => navigator.share({ url: link }).catch(() => {}); // it rejects if cancelled
  const buttons = buttonRow(
    button(word("copy"), copy, "is-primary"),
    "share" in navigator && button(word("share"), share),
  );
  return element("div", "", field, buttons);
}

/** @param {string} name @param {string} text */
function saving(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  const link = element("a", "button", word("save", { name }));
  return buttonRow(withAttributes(link, { href, download: name }));
}
