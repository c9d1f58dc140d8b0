// Words, which all come from the host's catalogues.

import { countdown, timeOfDay } from "./clock.js";
import { element, link } from "./dom.js";

/** @type {Record<string, string>} */
let words = {};

/** @param {WordsData} frame */
export function learnWords(frame) {
  words = frame.words;
  document.documentElement.lang = frame.language === "zh" ? "zh-Hans" : frame.language;
}

/** @param {string} name in bot/page/words.py @param {Record<string, string | number>} values */
export function word(name, values = {}) {
  return (words[name] ?? "").replace(/\{(\w+)\}/g, (_, placeholder) => `${values[placeholder]}`);
}

/** @param {Line} line */
export function spans(line) {
  return line.map(([text, style, ref]) => {
    if (style === "time") return timeOfDay(Number(ref));
    if (style === "countdown") return countdown(Number(ref));
    if (style === "link") return link(text, text);
    if (style === "code") return element("code", "", text);
    return style ? element("strong", "", text) : text;
  });
}

/** @param {Line} line */
export function paragraph(line) {
  return element("p", line.length ? "" : "gap", ...spans(line));
}

/** @param {Line} line */
export function plain(line) {
  return paragraph(line).textContent ?? "";
}
