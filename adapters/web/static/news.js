// What is shown for a moment, and what a screen reader is told.

import { byId, element } from "./dom.js";
import { paragraph, plain } from "./words.js";

const LEAST_MS = 2500;
const MS_PER_CHARACTER = 60;
const ANSWER_MS = 30_000;
const MOST_TOASTS = 2;
const MOST_ANNOUNCED = 8;

/** @param {Line} line @param {HTMLElement | null} [answer] a button, for which it stays longer */
export function toast(line, isRefusal = false, answer) {
  const shown = element("div", isRefusal ? "toast is-refusal" : "toast", paragraph(line), answer);
  withdrawQuestions();
  for (const old of [...byId("toasts").children]) if (old.isEqualNode(shown)) old.remove();
  shown.addEventListener("click", () => shown.remove());
  showFor(answer ? ANSWER_MS : readingTime(line), byId("toasts"), shown);
  keepLast(byId("toasts"), MOST_TOASTS);
}

/** What has happened since has overtaken them. */
export function withdrawQuestions() {
  for (const answer of byId("toasts").querySelectorAll("button")) answer.parentElement?.remove();
}

/** @param {HTMLElement} plate of the speaker @param {Line} line */
export function speechBubble(plate, line) {
  plate.querySelector(".bubble")?.remove();
  showFor(readingTime(line), plate, element("div", "bubble", paragraph(line)));
}

/** @param {string} words */
export function announce(words) {
  const log = byId("announcements");
  log.append(element("p", "", words));
  keepLast(log, MOST_ANNOUNCED);
}

/** @param {Line} line */
function readingTime(line) {
  return LEAST_MS + MS_PER_CHARACTER * plain(line).length;
}

/** @param {number} ms @param {HTMLElement} parent @param {HTMLElement} shown */
function showFor(ms, parent, shown) {
  parent.append(shown);
  setTimeout(() => shown.remove(), ms);
}

/** @param {HTMLElement} parent @param {number} most */
function keepLast(parent, most) {
  for (const old of [...parent.children].slice(0, -most)) old.remove();
}
