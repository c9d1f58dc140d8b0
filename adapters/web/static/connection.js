// The link to the host, which mends itself. It opens while the rest of the script is loading.

import { greeting, remember } from "./entry.js";
import { newSocket } from "./socket.js";

const SILENCE_MS = 14_000; // the host is never quiet for so long
const DOUBT_MS = 4000; // what a link is given to show life, once the page wakes
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
const TURNED_AWAY_MS = 15_000;
const TURNED_AWAY = [1008, 1013]; // past a limit, and too many connections

/** @typedef {Frame | {type: "lost"}} Arrival */

/** @type {Arrival[]} */
const early = [];
/** @type {(arrival: Arrival) => void} */
let deliver = (arrival) => early.push(arrival);
/** @type {WebSocket | null} */
let socket = null;
let retryMs = FIRST_RETRY_MS;
let timer = 0;

/** @param {(arrival: Arrival) => void} listener */
export function listen(listener) {
  deliver = listener;
  for (const arrival of early.splice(0)) listener(arrival);
}

/** @param {FromPage} message @returns {boolean} whether there was a link to send it on */
export function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

function connect() {
  socket = newSocket();
  if (!send(greeting())) socket.onopen = () => send(greeting());
  socket.onmessage = ({ data }) => receive(data);
  socket.onclose = ({ code }) => drop(TURNED_AWAY.includes(code) ? TURNED_AWAY_MS : retryMs);
  after(SILENCE_MS, drop);
}

/** @param {string} data */
function receive(data) {
  after(SILENCE_MS, drop);
  if (!data) return;
  /** @type {Frame} */
  const frame = JSON.parse(data);
  if (frame.type === "entered") remember(frame);
  if (["door", "home", "table"].includes(frame.type)) retryMs = FIRST_RETRY_MS;
  deliver(frame);
}

function drop(waitMs = retryMs) {
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }
  retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
  // Pages that lost one host together do not all come back in the same instant.
  after(waitMs * (0.5 + Math.random() / 2), connect);
  deliver({ type: "lost" });
}

/** There is one timer: a watch on the link, or the wait for the next try.
 * @param {number} ms @param {() => void} action */
function after(ms, action) {
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

function wake() {
  if (socket) after(DOUBT_MS, drop);
  else connect();
}

document.addEventListener("visibilitychange", () => {
  send({ type: "visible", is_visible: !document.hidden });
  if (!document.hidden) wake();
});
addEventListener("online", wake);
connect();
