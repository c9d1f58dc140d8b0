// A table, drawn from each whole frame. What differs from the last one is what moves or sounds.

import { alertTo } from "./alerts.js";
import { shapeOf } from "./cards.js";
import { send } from "./connection.js";
import { panel } from "./controls.js";
import { isDialogOpen, openDialog } from "./dialog.js";
import { animate, button, byId, element, iconButton, redraw } from "./dom.js";
import { fitFelt } from "./felt.js";
import { arrangeHand, drawHand } from "./hand.js";
import { announce, toast, withdrawQuestions } from "./news.js";
import { drawResult } from "./result.js";
import { drawSeats } from "./seats.js";
import { menuButton, reactionsButton } from "./sheets.js";
import { drawTurn } from "./turn.js";
import { paragraph, plain, spans, word } from "./words.js";

const ROOMY = 5; // seats

const screen = byId("table");

/** @type {TableData | undefined} */
let current;
/** @type {number | undefined} */
let reportedSerial;
let isLesson = false;

/** @param {TableData} table @param {() => void} [leave] if it is a lesson's */
export function drawTable(table, leave) {
  const before = current;
  current = table;
  isLesson = Boolean(leave);
  const isNewDeal = table.deal !== before?.deal;
  const isNewTurn = isNewDeal || table.turn?.serial !== before?.turn?.serial;
  const hasJustEnded = before?.phase === "hand" && table.phase !== "hand";
  screen.dataset.phase = table.phase;
  screen.classList.toggle("is-my-turn", Boolean(table.turn));
  screen.classList.toggle("is-lesson", isLesson);
  screen.classList.toggle("is-crowded", table.seats.length > ROOMY);
  screen.classList.toggle("is-watched", !table.seats.some((seat) => seat.is_mine));
  document.title = table.turn ? `● ${word("your_turn")} · ${table.title}` : table.title;
  byId("hand").setAttribute("aria-label", word("your_hand"));
  byId("felt").setAttribute("aria-label", word("seats"));

  drawBar(table, leave);
  drawSeats(table);
  drawMiddle(table);
  drawResult(table, hasJustEnded);
  drawHand(table.hand ?? [], isNewDeal);
  drawTurn(table, isNewTurn);
  fitFelt(isNewDeal || table.phase !== before?.phase || (isNewTurn && Boolean(table.turn)));

  if (before) tellEvents(table, isNewDeal ? 0 : (before.events ?? 0));
  if (hasJustEnded) tellResult(table);
  if (table.turn && isNewTurn) tellTurn(table);
  if (table.phase === "closed") withdrawQuestions();
  reportShown();
}

/** The host is told again after each entry, as it may be another worker. */
export function forgetShown() {
  reportedSerial = undefined;
}

export function forgetTable() {
  current = undefined;
}

/** @param {TableData} table @param {() => void} [leave] */
function drawBar({ title, subtitle, reactions = [], menu = [], notice = [] }, leave) {
  redraw(byId("titles"), [title, subtitle], () => [
    element("h1", "", title),
    element("p", "", subtitle),
  ]);
  redraw(byId("tools"), [reactions, menu], () => [
    reactions.length > 0 && reactionsButton(reactions),
    leave ? iconButton("leave", word("leave_lesson"), leave) : menuButton(menu),
  ]);
  redraw(byId("notice"), notice, () => spans(notice));
}

/** @param {TableData} table */
function drawMiddle({ phase, middle, latest = [] }) {
  const board = phase === "closed" ? null : middle;
  byId("cloth").dataset.board = shapeOf(board?.rows?.[0]?.groups[0]?.cards[0]?.face ?? "");
  redraw(byId("board"), board, () => [board && panel(board)]);
  redraw(byId("latest"), latest, () => [latest.length > 0 && latestButton(latest)]);
}

/** It shows the last event, and opens those before it. @param {Line[]} latest */
function latestButton(latest) {
  const title = word("latest");
  const list = () => element("div", "panel", element("h2", "", title), ...latest.map(paragraph));
  return button(plain(latest[latest.length - 1]), () => openDialog(title, list()), "quiet");
}

/** @param {TableData} table @param {number} known how many events were drawn before */
function tellEvents({ events = 0, latest = [], effect }, known) {
  if (events <= known) return;
  for (const line of latest.slice(known - events)) announce(plain(line));
  screen.classList.remove("bomb", "reveal");
  if (effect) animate(screen, effect);
  if (effect === "bomb") alertTo("bomb");
}

/** @param {TableData} table */
function tellResult({ result, seats }) {
  for (const line of result?.lines ?? []) announce(plain(line));
  if (seats.some((seat) => seat.is_mine && seat.has_won)) alertTo("win");
}

/** @param {TableData} table */
function tellTurn({ prompt = [] }) {
  announce([word("your_turn"), ...prompt.map(plain)].join(". "));
  alertTo("turn");
  if (isDialogOpen()) toast([[word("your_turn"), "bold", ""]]);
}

function reportShown() {
  const serial = current?.turn?.serial;
  if (serial === undefined || serial === reportedSerial || document.hidden || isLesson) return;
  if (send({ type: "shown", serial })) reportedSerial = serial;
}

document.addEventListener("visibilitychange", reportShown);
addEventListener("resize", () => {
  arrangeHand();
  fitFelt(true);
});
