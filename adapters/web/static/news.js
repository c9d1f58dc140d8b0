// What is shown for a moment, and what a screen reader is told.

import { byId, element } from "./dom.js";
import { plain, spans } from "./words.js";

const LEAST_MS = 2500;
const MS_PER_CHARACTER = 60;
const MOST_TOASTS = 2;
const MOST_ANNOUNCED = 8;

/** @param {Line} line */
export function toast(line, isRefusal = false) {
  const toasts = byId("toasts");
  showBriefly(toasts, line, isRefusal ? "toast is-refusal" : "toast");
  keepLast(toasts, MOST_TOASTS);
}

/** @param {HTMLElement} plate of the speaker @param {Line} line */
export function speechBubble(plate, line) {
  plate.querySelector(".bubble")?.remove();
  showBriefly(plate, line, "bubble");
}

/** @param {string} words */
export function announce(words) {
  const log = byId("announcements");
  log.append(element("p", "", words));
  keepLast(log, MOST_ANNOUNCED);
}

/** @param {HTMLElement} parent @param {Line} line @param {string} className */
function showBriefly(parent, line, className) {
  const shown = element("p", className, ...spans(line));
  parent.append(shown);
  setTimeout(() => shown.remove(), LEAST_MS + MS_PER_CHARACTER * plain(line).length);
}

/** @param {HTMLElement} parent @param {number} most */
function keepLast(parent, most) {
  for (const old of [...parent.children].slice(0, -most)) old.remove();
}
