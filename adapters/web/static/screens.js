// Which screen shows: the host's latest, unless a lesson has taken its place.

import { closeDialog } from "./dialog.js";
import { byId } from "./dom.js";
import { drawDoor, drawHome } from "./home.js";
import { drawTable, forgetTable } from "./table.js";
import { word } from "./words.js";

/** @type {DoorData | HomeData | TableData | undefined} */
let latest;
let isInLesson = false;

/** @param {DoorData | HomeData | TableData} screen */
export function showScreen(screen) {
  const hasMoved = latest?.type !== screen.type;
  const isUrgent = screen.type === "table" && screen.turn;
  latest = screen;
  if (!isInLesson || hasMoved || isUrgent) showLatest();
}

/** @param {LessonData} lesson */
export function showLesson({ table }) {
  isInLesson = true;
  reveal("table");
  drawTable(table, showLatest);
}

function showLatest() {
  isInLesson = false;
  if (!latest) return;
  reveal(latest.type);
  if (latest.type === "table") return drawTable(latest);
  forgetTable();
  document.title = word("paizhuo");
  if (latest.type === "door") drawDoor(latest);
  else drawHome(latest);
}

/** @param {string} id */
function reveal(id) {
  if (byId(id).hidden) closeDialog();
  for (const screen of byId("screens").children) screen.toggleAttribute("hidden", screen.id !== id);
}
