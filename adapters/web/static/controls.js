// The host's buttons and panels. A button may first ask to be confirmed, or for some words.

import { act } from "./acts.js";
import { row } from "./cards.js";
import { closeDialog, openDialog } from "./dialog.js";
import { button, element, link, withAttributes } from "./dom.js";
import { paragraph, word } from "./words.js";

const FEW_ROWS = 3;
const LONGEST_ANSWER = 200;

/** @param {ControlData} control @param {(data: string) => unknown} use */
export function controlButton(control, use = act) {
  const { label, data = "", url, confirm, asks } = control;
  const className = control.is_primary ? "is-primary" : "";
  if (url) return link(label, url, `button ${className}`);
  const press = async () => {
    if (made.classList.contains("is-busy")) return;
    made.classList.add("is-busy");
    if (asks) askForWords(asks, (words) => use(`${data} ${words}`));
    else if (confirm) askToConfirm(confirm, label, () => use(data));
    else await use(data);
    made.classList.remove("is-busy");
  };
  const made = button(label, press, className);
  return made;
}

/** @param {import("./dom.js").Child[]} buttons */
export function buttonRow(...buttons) {
  return element("div", "buttons", ...buttons);
}

/** @param {ControlData[][]} rows */
export function controlRows(rows) {
  return rows.map((controls) => buttonRow(...controls.map((each) => controlButton(each))));
}

/** @param {PanelData} panel @param {import("./dom.js").Child[]} extras they go above the buttons */
export function panel({ lines = [], rows = [], controls = [] }, ...extras) {
  const [first, ...others] = lines.map(paragraph);
  const cards = rows.length > 0 && element("div", `rows ${kindOf(rows)}`, ...rows.map(row));
  return element("div", "panel", first, cards, ...others, ...extras, ...controlRows(controls));
}

/** @param {RowData[]} rows */
function kindOf(rows) {
  if (rows.length > FEW_ROWS) return "are-many";
  const sizes = new Set(rows.map(({ groups }) => groups.flatMap(({ cards }) => cards).length));
  return rows.length > 1 && sizes.size === 1 ? "are-alike" : "";
}

/** A field and its button.
 * @param {{label: string, submit: string, value?: string}} words
 * @param {(text: string) => void} onSubmit */
export function form({ label, submit, value = "" }, onSubmit) {
  const field = withAttributes(element("input"), { value, maxlength: LONGEST_ANSWER });
  field.required = true;
  const send = element("button", "button is-primary", submit);
  const made = element("form", "", element("label", "", label, field), buttonRow(send));
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit(field.value.trim());
  });
  return made;
}

/** @param {string} label @param {(words: string) => void} use */
function askForWords(label, use) {
  const submit = (/** @type {string} */ words) => {
    closeDialog();
    use(words);
  };
  openDialog(label, form({ label, submit: word("ok") }, submit));
}

/** @param {string} question @param {string} label @param {() => void} use */
function askToConfirm(question, label, use) {
  const agree = () => {
    closeDialog();
    use();
  };
  const answers = buttonRow(
    button(word("cancel"), closeDialog),
    button(label, agree, "is-primary"),
  );
  openDialog(question, element("div", "panel", element("p", "", question), answers));
}
