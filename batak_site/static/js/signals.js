// A chime and a buzz, each for those who have asked for it.

import { find } from "./find.js";
import { prefers } from "./preferences.js";

const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.11;
const FADE_SECONDS = 0.3;
const BUZZ_MS = [70, 50, 70];
// Desktop browsers have the function and no motor.
const canVibrate = "vibrate" in navigator && navigator.maxTouchPoints > 0;
/** @type {AudioContext?} */
let audio = null;

/** Browsers keep a page silent until it has been touched, and phones again after an interruption. */
function wake() {
  if (!prefers("sound") || !window.AudioContext) return undefined;
  audio ??= new AudioContext();
  return audio.resume().catch(() => {});
}

function chime() {
  // Notes given to a silenced page would all sound at its first touch.
  if (!prefers("sound") || audio?.state !== "running") return;
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.2, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + FADE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + FADE_SECONDS);
  }
}

function buzz() {
  if (canVibrate && prefers("vibration") && navigator.userActivation?.hasBeenActive !== false) {
    navigator.vibrate(BUZZ_MS);
  }
}

export function signal() {
  chime();
  buzz();
}

for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, wake);
// Turning one on gives a sample of it.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.dataset.preference === "sound") wake()?.then(chime);
  if (target.dataset.preference === "vibration") buzz();
});
find("label:has([data-preference=vibration])").hidden = !canVibrate;
// The tap that led to this page may count.
wake();
