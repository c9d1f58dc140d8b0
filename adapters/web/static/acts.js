// Tells the host that a control was used, and waits for its answer.

import { send } from "./connection.js";

/** @type {Map<string, (done: DoneData | null) => void>} */
const waiting = new Map();

/** @param {string} data @returns {Promise<DoneData | null>} null if the link was lost */
export function act(data) {
  const id = [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");
  return new Promise((resolve) => {
    if (send({ type: "act", id, data })) waiting.set(id, resolve);
    else resolve(null);
  });
}

/** @param {DoneData} done */
export function finishAct(done) {
  waiting.get(done.id)?.(done);
  waiting.delete(done.id);
}

export function abandonActs() {
  for (const resolve of waiting.values()) resolve(null);
  waiting.clear();
}
