// Short tones for moves and endings, made on the spot so that there is nothing to download.

import { within } from "./page.js";

/** Each tune's notes, in hertz. @type {Record<string, number[]>} */
const TUNES = {
  x: [520],
  o: [390],
  win: [523, 659, 784, 1047],
  loss: [392, 330, 262],
  draw: [440, 440],
};
/** In seconds. */
const NOTE_GAP = 0.11;
const NOTE_LENGTH = 0.18;

/** @type {AudioContext | undefined} */
let context;

function isOn() {
  return document.getElementById("sound")?.ariaChecked === "true";
}

/** WebKit lets sound start only during a press, and the others only after one. */
export function listenForGesture() {
  for (const gesture of ["click", "keydown"]) {
    document.addEventListener(gesture, (event) => {
      if (isOn() || within(event, "#sound")) wake();
    });
  }
}

function wake() {
  context ??= new AudioContext();
  context.resume().catch(() => {});
  return context;
}

/**
 * @param {import("./announce.js").View} before
 * @param {import("./announce.js").View} now
 */
export function sound(before, now) {
  if (!isOn()) return;
  if (now.ending && !before.ending) play(now.ending);
  else if (now.ply > before.ply) play(now.ply % 2 === 1 ? "x" : "o");
}

function play(/** @type {string} */ tune) {
  const audio = wake();
  // Notes given to a context that is not running would pile up, and all sound when it starts.
  if (audio.state !== "running") return;
  for (const [index, frequency] of (TUNES[tune] ?? []).entries()) {
    const start = audio.currentTime + index * NOTE_GAP;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + NOTE_LENGTH);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_LENGTH);
  }
}
