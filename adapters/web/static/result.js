// The settlement, and at the close the standings. They lie over the felt, and can be put aside.

import { panel } from "./controls.js";
import { button, byId, element, redraw } from "./dom.js";
import { gain } from "./seats.js";
import { word } from "./words.js";

/** @param {TableData} table @param {boolean} hasJustEnded */
export function drawResult({ phase, result, middle, seats }, hasJustEnded) {
  /** @type {{label: string, sheet?: PanelData | null, seats?: SeatData[]}[]} */
  const views = [];
  if (result) views.push({ label: "see_result", sheet: result, seats });
  if (phase === "closed") views.push({ label: "see_standings", sheet: middle });
  else if (result) views.push({ label: "see_table" });

  redraw(byId("flip"), [phase, result, middle], () => {
    // The last hand of a match is shown before its standings.
    let shown = phase === "closed" && !hasJustEnded ? views.length - 1 : 0;
    const next = () => (shown + 1) % views.length;
    const show = () => {
      lay(views[shown]?.sheet, views[shown]?.seats);
      flip.textContent = word(views[next()]?.label);
    };
    const turnOver = () => {
      shown = next();
      byId("result").classList.remove("is-fresh");
      show();
    };
    const flip = button("", turnOver);
    byId("result").classList.toggle("is-fresh", hasJustEnded);
    show();
    return [views.length > 1 && flip];
  });
}

/** @param {PanelData | null} [sheet] @param {SeatData[]} seats */
function lay(sheet, seats = []) {
  const paper = sheet && element("div", "paper scrolls", gains(seats), panel(sheet));
  paper?.setAttribute("tabindex", "0");
  byId("result").replaceChildren(...(paper ? [paper] : []));
  byId("table").classList.toggle("shows-result", Boolean(sheet));
}

/** What each has gained comes first, as the count may be long. @param {SeatData[]} seats */
function gains(seats) {
  const changed = seats.filter((seat) => seat.gain);
  return changed.length > 0 && element("ul", "gains", ...changed.map(chip));
}

/** @param {SeatData} seat */
function chip(seat) {
  const amount = seat.forfeit ? element("span", "gain", seat.forfeit) : gain(seat);
  return element("li", seat.has_won ? "has-won" : "", element("bdi", "name", seat.name), amount);
}
