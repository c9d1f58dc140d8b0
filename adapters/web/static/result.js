// The settlement, and at the close the standings. They lie over the felt, and can be put aside.

import { panel } from "./controls.js";
import { button, byId, element, redraw } from "./dom.js";
import { word } from "./words.js";

/** @param {TableData} table @param {boolean} hasJustEnded */
export function drawResult({ phase, result, middle }, hasJustEnded) {
  /** @type {{label: string, sheet?: PanelData | null}[]} */
  const views = [];
  if (result) views.push({ label: "see_result", sheet: result });
  if (phase === "closed") views.push({ label: "see_standings", sheet: middle });
  else if (result) views.push({ label: "see_table" });

  redraw(byId("flip"), views, () => {
    // The last hand of a match is shown before its standings.
    let shown = phase === "closed" && !hasJustEnded ? views.length - 1 : 0;
    const next = () => (shown + 1) % views.length;
    const show = () => {
      lay(views[shown]?.sheet);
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

/** @param {PanelData | null} [sheet] */
function lay(sheet) {
  const paper = sheet && element("div", "paper scrolls", panel(sheet));
  paper?.setAttribute("tabindex", "0");
  byId("result").replaceChildren(...(paper ? [paper] : []));
  byId("table").classList.toggle("shows-result", Boolean(sheet));
}
