// Where the cards of a hand go: in one row if each can be read and touched, or else in two.

/**
 * In card widths, but for `widest` and `least`, which are in rems.
 * @typedef {object} Shape
 * @property {number} height
 * @property {number} strip the least of a card that must show beside the next
 * @property {number} step and the most
 * @property {number} head what must show above another row
 * @property {number} widest
 * @property {number} least the width below which a second row is better
 */

/** @type {Record<string, Shape>} */
const SHAPES = {
  playing: { height: 1.4, strip: 0.43, step: 0.7, head: 0.92, widest: 4.5, least: 3.4 },
  long: { height: 4.125, strip: 1, step: 1.03, head: 2.1, widest: 2.3, least: 1.45 },
  die: { height: 1, strip: 1.12, step: 1.12, head: 1.12, widest: 3.4, least: 2 },
};
const GROUP_GAP = 0.35; // rems, as are the next two
const CAPTION = 1.1;
const LIFT = 0.9;

/**
 * All in rems. A card may be cut off below, where the hand has no more height.
 * @param {GroupData[]} groups @param {string} shapeName
 * @param {{width: number, height: number}} room
 */
export function layOut(groups, shapeName, room) {
  const shape = SHAPES[shapeName] ?? SHAPES.playing;
  const cards = groups.flatMap((group, place) => group.cards.map(() => place));
  const fitsOneRow = widthFor(cards, shape, room.width) >= shape.least;
  const rows = fitsOneRow ? [cards] : halves(cards);
  /** @type {number[]} */
  const captionHeights = rows.map((row) => (row.some((g) => groups[g].caption) ? CAPTION : 0));
  const free = room.height - LIFT - captionHeights.reduce((sum, each) => sum + each, 0);
  const width = Math.min(
    shape.widest,
    free / (shape.head * (rows.length - 1) + Math.min(shape.height, 1.5 * shape.head)),
    ...rows.map((row) => widthFor(row, shape, room.width)),
  );
  const head = width * shape.head;
  const height = Math.min(width * shape.height, free - head * (rows.length - 1));

  const boxes = [];
  const captions = [];
  let top = LIFT;
  for (const [place, row] of rows.entries()) {
    const lefts = leftEdges(row, shape, width, room.width);
    const isCut = place < rows.length - 1 && captionHeights[place] > 0;
    const shown = isCut ? head : height;
    boxes.push(...lefts.map((left) => ({ left, top, width, height: shown })));
    top += (place < rows.length - 1 ? head : height) + captionHeights[place];
    for (const group of new Set(row)) {
      const middle = (lefts[row.indexOf(group)] + lefts[row.lastIndexOf(group)] + width) / 2;
      const text = groups[group].caption;
      if (text) captions.push({ text, left: middle, top: top - CAPTION });
    }
  }
  return { boxes, captions, height: top };
}

/** The widest cards that fit. @param {number[]} row each card's group
 * @param {Shape} shape @param {number} room */
function widthFor(row, shape, room) {
  const groups = new Set(row).size;
  return (room - GROUP_GAP * (groups - 1)) / (groups + shape.strip * (row.length - groups));
}

/** @param {number[]} row @param {Shape} shape @param {number} width @param {number} room */
function leftEdges(row, shape, width, room) {
  const groups = new Set(row).size;
  const whole = groups * width + GROUP_GAP * (groups - 1);
  const overlaps = row.length - groups;
  const step = Math.min(width * shape.step, (room - whole) / Math.max(overlaps, 1));
  let left = (room - whole - step * overlaps) / 2;
  return row.map((group, place) => {
    if (place > 0) left += group === row[place - 1] ? step : width + GROUP_GAP;
    return left;
  });
}

/** Cut between two groups, if that is near the middle. @param {number[]} cards */
function halves(cards) {
  const middle = Math.floor(cards.length / 2);
  const cuts = [middle, middle + 1, middle - 1];
  const cut = cuts.find((place) => cards[place] !== cards[place - 1]) ?? middle;
  return [cards.slice(0, cut), cards.slice(cut)];
}
