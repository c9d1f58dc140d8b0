// What is under the thumb: the prompt, the buttons, and what the picked cards would do.

import { act } from "./acts.js";
import { send } from "./connection.js";
import { buttonRow, controlButton } from "./controls.js";
import { button, byId, iconButton, redraw } from "./dom.js";
import { picked, pickedFaces, positions, setPicked, shadeUseless } from "./hand.js";
import { filling, matching, meantBySweep } from "./picks.js";
import { watchSweeps } from "./sweep.js";
import { tapPicker } from "./taps.js";
import { paragraph, word } from "./words.js";

const MOST_IN_A_ROW = 4;
const PICKING_PAUSE_MS = 350; // a reason is not asked for between the taps of one move

/** @type {TableData} */
let table;
/** What the viewer has done in this turn so far. */
let progress = begin();
let pause = 0;

function begin() {
  return {
    advice: /** @type {Line} */ ([]), // a hint, or why the picked cards are no move
    hinted: /** @type {ControlData | null} */ (null),
    isComposing: false,
    sent: "", // the move that the host has not answered yet
    isLost: false, // it is sent again once the link is back
  };
}

/** @param {TableData} next @param {boolean} isNewTurn */
export function drawTurn(next, isNewTurn) {
  table = next;
  if (isNewTurn) progress = begin();
  shadeUseless(picks());
  if (progress.isLost) move(progress.sent);
  if (isNewTurn) askWhyNotSoon();
  draw();
}

/** @param {HintData} hint */
export function showHint({ line, move: hinted }) {
  const pick = picks().find(({ data }) => data === hinted.data);
  setPicked((pick && filling(pick, positions())) ?? []);
  Object.assign(progress, { advice: line, hinted, isComposing: false });
  draw();
}

/** @param {BecauseData} because */
export function showReason({ faces, line }) {
  if (`${faces}` === `${pickedFaces()}`) advise(line);
}

function picks() {
  return table.turn?.picks ?? [];
}

/** @param {Line} line */
function advise(line) {
  progress.advice = line;
  draw();
}

/** @param {number[]} cards that were tapped or swept */
function choose(cards) {
  if (progress.sent) return;
  const before = picked();
  const isPuttingBack = cards.every((card) => before.includes(card));
  const [match] = matching(picks(), before);
  if (table.picks_one && isPuttingBack && match) move(match.data);
  else if (isPuttingBack) pick(before.filter((card) => !cards.includes(card)));
  else if (table.picks_one) pick(cards.slice(-1));
  else pick(before.length ? [...before, ...cards] : meantBySweep(picks(), cards));
}

/** @param {number[]} cards */
function pick(cards) {
  setPicked(cards);
  progress.hinted = null;
  advise([]);
  askWhyNotSoon();
}

function askWhyNotSoon() {
  clearTimeout(pause);
  // Nothing is wrong yet with cards that more would make a move of.
  const isOnTheWay = () => picks().some(({ places }) => isPartOf(places, picked()));
  pause = setTimeout(() => isOnTheWay() || askWhyNot(), PICKING_PAUSE_MS);
}

/** @param {number[][]} places @param {number[]} cards */
function isPartOf(places, cards) {
  return cards.length <= places.length && cards.every((card) => places.flat().includes(card));
}

function askWhyNot() {
  if (!picks().length || !picked().length) return;
  if (table.turn?.correction) advise(table.turn.correction);
  else send({ type: "why", faces: pickedFaces() });
}

/** @param {string} data */
async function move(data) {
  const mine = progress;
  if (mine.sent && !mine.isLost) return;
  Object.assign(mine, { sent: data, isLost: false });
  const playsCards = picks().some((each) => each.data === data);
  draw();
  const done = await act(data);
  if (done) mine.sent = "";
  else mine.isLost = true;
  // The twin of a card that was played must not stay picked in its place.
  if (done && !done.is_refused && playsCards) setPicked([]);
  draw();
}

/** @param {boolean} isComposing */
function compose(isComposing) {
  progress.isComposing = isComposing;
  draw();
}

function draw() {
  const { turn, controls } = table;
  const matches = matching(picks(), picked());
  const hasPicked = picked().length > 0;
  byId("table").classList.toggle("is-sending", progress.sent !== "");
  const lines = promptLines(matches);
  redraw(byId("prompt"), lines, () => lines.map(paragraph));
  const shown = [
    turn?.serial,
    turn?.hint,
    controls,
    matches,
    progress.hinted,
    progress.isComposing,
  ];
  redraw(byId("actions"), shown, () => actions(matches));
  const hint = picks().length === 0 && turn?.hint; // beside Play it is a button like the others
  redraw(byId("aside"), [hasPicked, hint], () => [
    hasPicked && iconButton("put-back", word("put_back"), () => pick([])),
    hint && iconButton("hint", hint.label, () => act(hint.data ?? "")),
  ]);
}

/** @param {PickData[]} matches @returns {Line[]} */
function promptLines(matches) {
  if (progress.advice.length) return [progress.advice];
  if (matches.length === 1 && table.picks_one) return [[[word("tap_again"), "", ""]]];
  if (matches.length === 1 && matches[0].label) return [[[matches[0].label, "bold", ""]]];
  return table.prompt ?? [];
}

/** @param {PickData[]} matches */
function actions(matches) {
  const { turn, controls = [] } = table;
  const rows = controls.map((row) => row.map(controlOf));
  if (!turn) return rows.map((row) => buttonRow(...row));

  const hasOnlyTaps = controls.flat().every(({ data }) => !data) && picks().length === 0;
  if (turn.taps?.length && (progress.isComposing || hasOnlyTaps)) {
    const back = button(word("back"), () => compose(false));
    return [tapPicker(turn, move, hasOnlyTaps ? hintedTap() : [back])];
  }
  const own = [...hintedTap(), ...playButtons(turn, matches)];
  const last = rows[rows.length - 1];
  if (last && last.length + own.length <= MOST_IN_A_ROW) last.push(...own);
  else rows.push(own);
  return rows.map((row) => buttonRow(...row));
}

/** @param {ControlData} control */
function controlOf(control) {
  const made = controlButton(control, (data) => {
    if (!data) return compose(true);
    return table.turn ? move(data) : act(data);
  });
  made.classList.toggle(
    "is-hinted",
    Boolean(control.data) && control.data === progress.hinted?.data,
  );
  return made;
}

/** A hinted move that is neither cards nor a button gets one. */
function hintedTap() {
  const { hinted } = progress;
  const offered = [...picks(), ...(table.controls ?? []).flat()];
  return hinted && !offered.some(({ data }) => data === hinted.data) ? [controlOf(hinted)] : [];
}

/** Cards that can be read in several ways get a button for each.
 * @param {TurnData} turn @param {PickData[]} matches */
function playButtons(turn, matches) {
  if (picks().length === 0) return [];
  const label = turn.pick_label ?? "";
  const explain = () => (picked().length ? askWhyNot() : advise([[word("pick_first"), "", ""]]));
  const lit = matches.map((match) => {
    const name = (matches.length > 1 && match.label) || label;
    return button(name, () => move(match.data), "play is-primary");
  });
  const hint = turn.hint ? [controlButton(turn.hint)] : [];
  return [...hint, ...(lit.length ? lit : [button(label, explain, "play")])];
}

watchSweeps(byId("hand"), choose);
