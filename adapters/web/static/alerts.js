// Sound and vibration, behind one switch.

import { element, withAttributes } from "./dom.js";
import { stored } from "./storage.js";
import { word } from "./words.js";

const silence = stored("localStorage", "silence");

/** Notes in hertz, one after another, and the milliseconds of a vibration. */
const ALERTS = {
  turn: { notes: [660, 880], buzz: 60 },
  bomb: { notes: [110, 82, 55], buzz: 180 },
  win: { notes: [523, 659, 784, 1047], buzz: 0 },
};
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof ALERTS} name */
export function alertTo(name) {
  if (silence.get() || !audio) return;
  const { notes, buzz } = ALERTS[name];
  for (const [place, hertz] of notes.entries()) sound(audio, hertz, place * NOTE_SECONDS);
  navigator.vibrate?.(buzz);
}

export function soundSwitch() {
  const box = withAttributes(element("input"), { type: "checkbox", role: "switch" });
  box.checked = !silence.get();
  box.addEventListener("change", () => {
    silence.set(box.checked ? "" : "yes");
    alertTo("turn");
  });
  return element("label", "switch", word("sound"), box);
}

/** @param {AudioContext} context @param {number} hertz @param {number} delay */
function sound(context, hertz, delay) {
  const start = context.currentTime + delay;
  const end = start + 3 * NOTE_SECONDS;
  const tone = new OscillatorNode(context, { type: "triangle", frequency: hertz });
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(context.destination);
  tone.start(start);
  tone.stop(end);
}

// A browser allows sound only after a touch, and suspends it while the page is away.
addEventListener("click", () => {
  if (!window.AudioContext) return;
  audio = audio ?? new AudioContext();
  audio.resume();
});
