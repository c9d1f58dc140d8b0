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
  playing: { height: 1.4, strip: 0.43, step: 1.04, head: 1.1, widest: 4.5, least: 3.4 },
  long: { height: 4.125, strip: 1, step: 1.03, head: 2.1, widest: 2.3, least: 1.45 },
  die: { height: 1, strip: 1.12, step: 1.12, head: 1.12, widest: 3.4, least: 2 },
};
const GROUPED_STEP = 0.5; // card widths, as is the next
const WIDEST_GAP = 0.35;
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
  const rows = fitsOneRow ? [cards] : halves(cards, groups.length > 1 ? cards : ranks(groups[0]));
  /** @type {number[]} */
  const captionHeights = rows.map((row) => (row.some((g) => groups[g].caption) ? CAPTION : 0));
  // The front row lies on the other, unless that would show between its cards.
  const isStacked = shape.strip < 1 && captionHeights[0] === 0;
  const behind = rows.length - 1;
  const gaps = isStacked ? 0 : behind * GROUP_GAP;
  const free = room.height - LIFT - gaps - captionHeights.reduce((sum, each) => sum + each, 0);
  const width = Math.min(
    shape.widest,
    free / (shape.head * behind + Math.min(shape.height, 1.5 * shape.head)),
    ...rows.map((row) => widthFor(row, shape, room.width)),
  );
  const head = width * shape.head;
  const height = Math.min(
    width * shape.height,
    isStacked ? free - head * behind : free / rows.length,
  );

  const boxes = [];
  const captions = [];
  let top = LIFT;
  for (const [place, row] of rows.entries()) {
    const lefts = leftEdges(row, shape, width, room.width);
    boxes.push(...lefts.map((left) => ({ left, top, width, height })));
    if (place === behind) top += height;
    else top += isStacked ? head : height + GROUP_GAP;
    top += captionHeights[place];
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
  const overlaps = row.length - groups;
  const free = room - groups * width;
  const most = width * (groups > 1 ? Math.max(shape.strip, GROUPED_STEP) : shape.step);
  const step = Math.min(most, (free - GROUP_GAP * (groups - 1)) / Math.max(overlaps, 1));
  const gap = Math.min(WIDEST_GAP * width, (free - step * overlaps) / Math.max(groups - 1, 1));
  let left = (free - step * overlaps - gap * (groups - 1)) / 2;
  return row.map((group, place) => {
    if (place > 0) left += group === row[place - 1] ? step : width + gap;
    return left;
  });
}

/** @param {GroupData} group */
function ranks({ cards }) {
  return cards.map(({ face }) => face.split("|")[1]);
}

/** Cut near the middle, between cards of different kinds if it can be.
 * @param {number[]} cards @param {unknown[]} kinds */
function halves(cards, kinds) {
  const middle = Math.floor(cards.length / 2);
  const cuts = [0, 1, -1, 2].map((off) => middle + off);
  const cut = cuts.find((place) => kinds[place] !== kinds[place - 1]) ?? middle;
  return [cards.slice(0, cut), cards.slice(cut)];
}
