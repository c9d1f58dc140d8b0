// The picker of a move that is made of steps, such as a bid's count and then its face.

import { buttonRow } from "./controls.js";
import { button, element, redraw, withAttributes } from "./dom.js";
import { word } from "./words.js";

/**
 * Each step has a row, and the rows before the last stay, so that a change of mind is one tap.
 * @param {TurnData} turn @param {(data: string) => void} move @param {HTMLElement[]} besides
 */
export function tapPicker(turn, move, besides) {
  const first = turn.taps ?? [];
  const picker = element("div", "picker");
  /** @type {TapData[]} */
  let path = first[0].further?.length && !turn.confirms_taps ? [first[0]] : [];

  /** @param {TapData} tap @param {number} depth */
  function choose(tap, depth) {
    if (tap.data && !tap.further?.length && !turn.confirms_taps) return move(tap.data);
    path = [...path.slice(0, depth), tap];
    draw();
  }

  /** @param {TapData[]} taps @param {number} depth */
  function step(taps, depth) {
    const buttons = taps.map((tap) =>
      withAttributes(
        button(tap.label, () => choose(tap, depth)),
        { "aria-pressed": tap === path[depth] },
      ),
    );
    return element("div", "buttons step", ...buttons);
  }

  function draw() {
    const steps = [first, ...path.map((tap) => tap.further ?? [])].filter((taps) => taps.length);
    const data = path[path.length - 1]?.data;
    const confirm = data && button(word("ok"), () => move(data), "is-primary");
    const labels = path.map((tap) => tap.label);
    redraw(picker, labels, () => [...steps.map(step), buttonRow(...besides, confirm)]);
    for (const chosen of picker.querySelectorAll("[aria-pressed=true]")) {
      chosen.scrollIntoView({ block: "nearest", inline: "center" });
    }
  }

  draw();
  return picker;
}
