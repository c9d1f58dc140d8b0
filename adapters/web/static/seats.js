// The seats round the table. Play passes to the right, as it does in China.

import { group, picture, row } from "./cards.js";
import { countdown } from "./clock.js";
import { byId, element, redraw, spoken, withAttributes } from "./dom.js";
import { word } from "./words.js";

const MOST_ACROSS = 3;
const LEADING_EMOJI = /^\p{Extended_Pictographic} (?=\S)/u; // the avatar shows it
const GOLDEN_ANGLE = 137.5; // neighbouring players get far-apart hues

/** @type {Map<number, ReturnType<typeof newSeat>>} */
let shown = new Map();

/** @param {TableData} table */
export function drawSeats(table) {
  shown = new Map(table.seats.map(({ player }) => [player, shown.get(player) ?? newSeat()]));
  for (const seat of table.seats) fill(seat, table);
  const roots = [...shown.values()].map(({ root }) => root);
  const isPlaying = table.phase !== "lobby";
  const order = [...shown.keys()];
  for (const [side, seats] of Object.entries(isPlaying ? roundTheTable(roots) : inALine(roots))) {
    redraw(byId(side), [order, isPlaying], () => seats);
  }
}

/** @param {number} player */
export function plateOf(player) {
  return shown.get(player)?.plate;
}

/** @param {HTMLElement[]} seats */
function roundTheTable([first, ...others]) {
  const perSide = others.length < 2 ? 0 : Math.max(1, Math.ceil((others.length - MOST_ACROSS) / 2));
  return {
    near: [first],
    right: others.slice(0, perSide),
    far: others.slice(perSide, others.length - perSide),
    left: others.slice(others.length - perSide),
  };
}

/** @param {HTMLElement[]} seats */
function inALine(seats) {
  return { near: [], right: [], far: seats, left: [] };
}

function newSeat() {
  const [who, play, laid] = ["who", "last-play", "laid"].map((name) => element("div", name));
  const plate = element("div", "plate", who);
  const root = withAttributes(element("div", "seat", plate, play, laid), { role: "group" });
  return { root, plate, who, play, laid };
}

/** @param {SeatData} seat @param {TableData} table */
function fill(seat, table) {
  const { root, who, play, laid } = /** @type {ReturnType<typeof newSeat>} */ (
    shown.get(seat.player)
  );
  const { said, played = [], laid: rows = [], ...person } = seat;
  const turn = seat.is_mine ? table.turn : null;
  const isAwaited = Boolean(seat.is_awaited || turn);
  const deadline = turn ? turn.deadline : seat.deadline;
  const hasTotal = table.phase !== "lobby";
  root.setAttribute("aria-label", seat.name);
  root.style.setProperty("--hue", `${(seat.player * GOLDEN_ANGLE) % 360}`);
  root.style.setProperty("--length", `${turn?.length || 1}`);
  root.classList.toggle("is-mine", Boolean(seat.is_mine));
  root.classList.toggle("is-awaited", isAwaited);
  root.classList.toggle("has-won", Boolean(seat.has_won));
  redraw(who, [person, deadline, isAwaited, hasTotal], () => [
    avatar(seat.name, deadline),
    element(
      "div",
      "about",
      element("bdi", "name", seat.name.replace(LEADING_EMOJI, "")),
      element("div", "facts", hasTotal && figure("total", seat.total), role(seat)),
      seat.note && element("div", "note", seat.note),
    ),
    Boolean(seat.held) && element("div", "count", back(), figure("held", seat.held ?? 0)),
    gain(seat),
    isAwaited && spoken(word("to_move")),
    seat.has_won && spoken(word("winner")),
  ]);
  redraw(play, [said, played], () => [...played.map(group), said && element("p", "said", said)]);
  redraw(laid, rows, () => rows.map(row));
}

/** The clock takes the place of the initial. @param {string} name @param {number} [deadline] */
function avatar(name, deadline) {
  if (deadline) {
    const clock = countdown(deadline, "avatar clock");
    return withAttributes(clock, { role: "timer", "aria-label": word("time_left") });
  }
  const initial = name.match(/[\p{L}\p{N}\p{Extended_Pictographic}]/u)?.[0] ?? "";
  return withAttributes(element("div", "avatar", initial.toUpperCase()), { "aria-hidden": true });
}

/** A bare number, which a screen reader is given in words. @param {string} name @param {number} n */
function figure(name, n) {
  const number = withAttributes(element("span", "", `${n}`), { "aria-hidden": true });
  return element("span", `figure is-${name}`, number, spoken(word(name, { n })));
}

function back() {
  return withAttributes(picture({ face: "back" }), { alt: "" });
}

/** @param {SeatData} seat */
export function gain({ gain }) {
  return gain ? element("span", "gain", gain > 0 ? `+${gain}` : `${gain}`) : null;
}

/** @param {SeatData} seat */
function role({ role }) {
  return role && element("span", "role", role);
}
