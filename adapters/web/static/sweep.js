// Turns touches, clicks and keys on a row of buttons into "these were chosen".

const CLICK_AFTER_TOUCH_MS = 500;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @param {HTMLElement} parent @param {(positions: number[]) => void} onChosen */
export function watchSweeps(parent, onChosen) {
  const buttons = () => [...parent.querySelectorAll("button")];
  /** @param {EventTarget | null} target */
  const positionOf = (target) =>
    buttons().findIndex((each) => each.contains(/** @type {Node} */ (target)));

  let start = -1;
  /** @type {number[]} */
  let swept = [];
  let liftedAt = -Infinity;

  /** @param {number} end */
  function sweepTo(end) {
    swept = [...buttons().keys()].filter((n) => start >= 0 && (n - start) * (n - end) <= 0);
    for (const [n, each] of buttons().entries())
      each.classList.toggle("is-swept", swept.includes(n));
  }

  function stop() {
    start = -1;
    sweepTo(start);
  }

  parent.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    start = positionOf(event.target);
    sweepTo(start);
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    const under = start < 0 ? -1 : positionOf(document.elementFromPoint(clientX, clientY));
    if (under >= 0) sweepTo(under);
  });
  addEventListener("pointerup", ({ timeStamp }) => {
    const chosen = swept;
    stop();
    if (chosen.length === 0) return;
    liftedAt = timeStamp;
    onChosen(chosen);
  });
  addEventListener("pointercancel", stop);
  // Or a quick sweep counts as a fling, and the tap on Play that follows only stops it.
  parent.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  // A keyboard and a screen reader click without touching.
  parent.addEventListener("click", ({ target, timeStamp }) => {
    const position = positionOf(target);
    if (position >= 0 && timeStamp - liftedAt > CLICK_AFTER_TOUCH_MS) onChosen([position]);
  });
  parent.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const all = buttons();
    const next = positionOf(event.target) + ARROWS[event.key];
    all[Math.max(0, Math.min(next, all.length - 1))].focus();
  });
  // The row is one stop for the Tab key.
  parent.addEventListener("focusin", ({ target }) => {
    for (const each of buttons()) each.tabIndex = each === target ? 0 : -1;
  });
}
