// Cards and dice that lie on the table. The host draws their faces.

import { element, withAttributes } from "./dom.js";

/** @type {Record<string, string>} */
const images = {};
/** @type {Record<string, string>} */
const labels = {};

/** @param {FacesData} faces */
export function learnFaces(faces) {
  Object.assign(images, faces.images);
  Object.assign(labels, faces.labels);
}

/** @param {string} face */
export function shapeOf(face) {
  return face.split("|")[0];
}

/** @param {CardData} card */
export function picture({ face, is_raised }) {
  const image = element("img", `card ${shapeOf(face)} ${is_raised ? "is-raised" : ""}`);
  return withAttributes(image, { src: images[face], alt: labels[face] ?? "", draggable: false });
}

/** @param {GroupData} group */
export function group({ cards, caption }) {
  const fan = element("div", `fan ${shapeOf(cards[0]?.face ?? "")}`, ...cards.map(picture));
  fan.style.setProperty("--count", `${cards.length}`);
  return element("div", "group", fan, caption && element("div", "caption", caption));
}

/** @param {RowData} row */
export function row({ groups, label }) {
  return element("div", "row", label && element("span", "label", label), ...groups.map(group));
}
