// Makes elements. A string is always a text node, so a name can never become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...present(children));
  return made;
}

/**
 * @template {Element} E
 * @param {E} target
 * @param {Record<string, string | number | boolean>} attributes
 */
export function withAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, `${value}`);
  return target;
}

/** @param {string} label @param {() => void} onPress */
export function button(label, onPress, className = "") {
  const made = withAttributes(element("button", `button ${className}`, label), { type: "button" });
  made.addEventListener("click", onPress);
  return made;
}

/** A button that shows a sign from the style sheet.
 * @param {string} icon @param {string} label @param {() => void} onPress */
export function iconButton(icon, label, onPress) {
  return withAttributes(button("", onPress, `icon ${icon}`), { "aria-label": label, title: label });
}

/** It opens beside the table. @param {string} label @param {string} href */
export function link(label, href, className = "") {
  const attributes = { href, target: "_blank", rel: "noreferrer" };
  return withAttributes(element("a", className, label), attributes);
}

/** Words for screen readers alone. @param {string} words */
export function spoken(words) {
  return element("span", "spoken", words);
}

/** @param {string} id of an element in index.html */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills `parent` anew only if what it shows has changed. So a frame neither takes a button from
 * under a finger nor plays an animation twice.
 * @param {HTMLElement} parent @param {unknown} shown @param {() => Child[]} build
 */
export function redraw(parent, shown, build) {
  const source = JSON.stringify([shown, document.documentElement.lang]);
  if (drawnFrom.get(parent) === source) return;
  drawnFrom.set(parent, source);
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...present(build()));
  if (focused) {
    const same = focusable(parent).find((each) => each.textContent === focused.textContent);
    (same ?? parent).focus({ preventScroll: true });
  }
}

/** @param {HTMLElement} parent @returns {HTMLElement[]} */
export function focusable(parent) {
  const selector = "button, a, input, [tabindex='0']";
  return [.../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(selector))];
}

/** Plays the animation of a class from its start. @param {HTMLElement} target @param {string} name */
export function animate(target, name) {
  target.classList.remove(name);
  target.getBoundingClientRect(); // the style must be computed once without it
  target.classList.add(name);
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}
