// Sizes what lies on the felt, so that a full table needs no scrolling and a bare one is not tiny.

import { byId } from "./dom.js";

const LARGEST = 1.3;
const TIGHT = 0.9; // below this, what is only pleasant makes way
const SMALLEST = 0.55;
const STEP = 0.05;

const felt = byId("felt");
const cloth = byId("cloth");
let zoom = LARGEST;

/** Until it starts afresh it only shrinks, so that the table does not breathe with every move. */
export function fitFelt(startsAfresh = false) {
  if (startsAfresh) zoom = LARGEST;
  apply();
  while (zoom > SMALLEST && cloth.offsetHeight > felt.clientHeight + 1) {
    zoom -= STEP;
    apply();
  }
}

function apply() {
  felt.style.setProperty("--zoom", `${zoom}`);
  felt.classList.toggle("is-tight", zoom < TIGHT);
}

// The buttons below it come and go.
new ResizeObserver(() => fitFelt()).observe(felt);
