// Deadlines, by the host's time: a phone's own clock may be wrong.

import { element } from "./dom.js";

const HURRY_SECONDS = 5;
const MINUTE = 60;
const HOUR = 3600;

let hostLead = 0;

/** @param {number} now the host's Unix seconds */
export function setHostTime(now) {
  hostLead = now - Date.now() / 1000;
}

/** @param {number} deadline */
function secondsUntil(deadline) {
  return Math.max(0, deadline - hostLead - Date.now() / 1000);
}

/** An element that keeps itself up to date. @param {number} deadline */
export function countdown(deadline, className = "") {
  const shown = element("span", `countdown ${className}`);
  shown.dataset.deadline = `${deadline}`;
  tick(shown);
  return shown;
}

/** @param {number} seconds Unix seconds */
export function timeOfDay(seconds) {
  const time = new Date(seconds * 1000);
  const isToday = time.toDateString() === new Date().toDateString();
  const day = isToday ? undefined : "numeric";
  const month = isToday ? undefined : "short";
  return time.toLocaleString(language(), { month, day, hour: "numeric", minute: "2-digit" });
}

/** @param {HTMLElement} shown */
function tick(shown) {
  const left = Math.ceil(secondsUntil(Number(shown.dataset.deadline)));
  const text = left <= MINUTE && shown.matches(".clock") ? `${left}` : spelled(left);
  if (shown.textContent !== text) shown.textContent = text;
  shown.style.setProperty("--left", `${left}`);
  shown.classList.toggle("is-short", left <= HURRY_SECONDS);
}

/** @param {number} seconds */
function spelled(seconds) {
  if (seconds < HOUR) {
    return `${Math.floor(seconds / MINUTE)}:${`${seconds % MINUTE}`.padStart(2, "0")}`;
  }
  const hours = Math.round(seconds / HOUR);
  return hours.toLocaleString(language(), { style: "unit", unit: "hour", unitDisplay: "narrow" });
}

function language() {
  return document.documentElement.lang;
}

setInterval(() => {
  for (const shown of document.querySelectorAll(".countdown")) {
    tick(/** @type {HTMLElement} */ (shown));
  }
}, 250);
