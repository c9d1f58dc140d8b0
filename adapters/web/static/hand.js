// The viewer's own cards, and which of them are picked. A card keeps its button from frame to frame.

import { picture, shapeOf } from "./cards.js";
import { byId, element, redraw, withAttributes } from "./dom.js";
import { layOut } from "./fan.js";

const hand = byId("hand");
const captions = byId("captions");

/** @type {GroupData[]} */
let groups = [];
/** In the order of the hand. Equal cards have different keys.
 * @type {{key: string, face: string, button: HTMLElement}[]} */
let held = [];

/** @param {GroupData[]} next @param {boolean} isNewDeal */
export function drawHand(next, isNewDeal) {
  const hadFocus = hand.contains(document.activeElement);
  const kept = new Map(isNewDeal ? [] : held.map(({ key, button }) => [key, button]));
  groups = next;
  held = next
    .flatMap((group) => group.cards)
    .map((card, position, cards) => {
      const twins = cards.slice(0, position).filter(({ face }) => face === card.face);
      const key = `${card.face} ${twins.length}`;
      const button = kept.get(key) ?? newButton(isNewDeal ? position : 0);
      redraw(button, card, () => [picture(card)]);
      return { key, face: card.face, button };
    });
  putInOrder(held.map(({ button }) => button));
  const tabStop = (held.find(({ button }) => button.tabIndex === 0) ?? held[0])?.button;
  tabStop?.setAttribute("tabindex", "0");
  if (hadFocus && !hand.contains(document.activeElement)) tabStop?.focus();
  arrangeHand();
}

/** Spreads the cards over the room that the style sheet allows. */
export function arrangeHand() {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const mostHeight = Number.parseFloat(getComputedStyle(hand).maxHeight);
  const room = { width: hand.clientWidth / rem, height: mostHeight / rem };
  const fan = layOut(groups, shapeOf(held[0]?.face ?? ""), room);
  setLengths(hand, { height: held.length ? fan.height : 0 });
  for (const [position, box] of fan.boxes.entries()) setLengths(held[position].button, box);
  captions.replaceChildren(
    ...fan.captions.map(({ text, ...at }) => setLengths(element("span", "caption", text), at)),
  );
}

/** @returns {number[]} positions in the hand */
export function picked() {
  return positions().filter((n) => held[n].button.getAttribute("aria-pressed") === "true");
}

export function pickedFaces() {
  return picked().map((position) => held[position].face);
}

export function positions() {
  return [...held.keys()];
}

/** @param {number[]} cards */
export function setPicked(cards) {
  for (const [position, { button }] of held.entries()) {
    button.setAttribute("aria-pressed", `${cards.includes(position)}`);
  }
}

/** Shades the cards that are in none of the picks, if there are any. @param {PickData[]} picks */
export function shadeUseless(picks) {
  const useful = new Set(picks.flatMap((pick) => pick.places.flat()));
  for (const [position, { button }] of held.entries()) {
    button.classList.toggle("is-useless", useful.size > 0 && !useful.has(position));
  }
}

/** @param {number} order in which it is dealt */
function newButton(order) {
  const attributes = { type: "button", "aria-pressed": false, tabindex: -1 };
  const button = withAttributes(element("button", "held"), attributes);
  button.style.setProperty("--order", `${order}`);
  // It would be dealt again whenever it changed places.
  button.addEventListener("animationend", () => button.classList.add("is-dealt"));
  return button;
}

/** Moves only the buttons that are out of place. @param {HTMLElement[]} buttons */
function putInOrder(buttons) {
  for (const old of hand.querySelectorAll("button")) if (!buttons.includes(old)) old.remove();
  for (const [position, button] of buttons.entries()) {
    if (hand.children[position] !== button) hand.insertBefore(button, hand.children[position]);
  }
}

/** @param {HTMLElement} target @param {Record<string, number>} rems */
function setLengths(target, rems) {
  for (const [name, length] of Object.entries(rems)) target.style.setProperty(name, `${length}rem`);
  return target;
}
