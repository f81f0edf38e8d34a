// Sound and vibration, each for those who want it.

import { find } from "./find.js";
import { onPreference, prefers } from "./preferences.js";

/** @typedef {import("./sound/recipes.js").Sound} Sound */

const BUZZ_MS = [70, 50, 70];
// A turn starts as another player's card sets off, and that is heard first.
const AFTER_CARD_MS = 300;
// These come often, and would sound like a machine if each were the same.
const VARIED = ["card", "slap", "gather", "call", "deal"];
// Desktop browsers have the function and no motor.
const canVibrate = "vibrate" in navigator && navigator.maxTouchPoints > 0;
/** @type {AudioContext?} */
let audio = null;
/** @type {Map<Sound, AudioBuffer>} */
const buffers = new Map();
/** @type {Promise<void>?} */
let preparing = null;

const nextTask = () => new Promise((done) => setTimeout(done));

/** Opening the device and making each sound have a task of their own, so that no tap waits long. */
async function prepare() {
  const { RATE, SOUNDS, render } = await import("./sound/recipes.js");
  audio = new AudioContext();
  wake();
  for (const sound of SOUNDS) {
    await nextTask();
    const track = render(sound);
    const buffer = audio.createBuffer(1, track.length, RATE);
    buffer.getChannelData(0).set(track);
    buffers.set(sound, buffer);
  }
}

/** Browsers keep a page silent until it has been touched, and phones again after an interruption. */
function wake() {
  if (!prefers("sound") || !window.AudioContext) return;
  // Sounds that fail to load leave the page silent, and otherwise whole.
  preparing ??= prepare().catch(() => {});
  if (audio?.state !== "running") audio?.resume().catch(() => {});
}

/** `pan` runs from -1 at the left to 1. @param {Sound} sound */
export function play(sound, { delayMs = 0, pan = 0 } = {}) {
  const buffer = buffers.get(sound);
  // Sounds given to a silenced page would all come at its first touch.
  if (!buffer || !prefers("sound") || audio?.state !== "running") return;
  if (document.hidden && sound !== "turn") return;
  const spread = VARIED.includes(sound) ? 0.14 : 0.008;
  const source = new AudioBufferSourceNode(audio, { buffer, playbackRate: 1 + spread * (Math.random() - 0.5) });
  const volume = new GainNode(audio, { gain: 1 - 0.2 * Math.random() });
  source.connect(volume).connect(new StereoPannerNode(audio, { pan })).connect(audio.destination);
  source.start(audio.currentTime + delayMs / 1000);
}

function buzz() {
  if (canVibrate && prefers("vibration") && navigator.userActivation?.hasBeenActive !== false) {
    navigator.vibrate(BUZZ_MS);
  }
}

export function signal() {
  play("turn", { delayMs: AFTER_CARD_MS });
  buzz();
}

// A dragged card makes no click.
for (const gesture of ["click", "pointerup", "keydown"]) document.addEventListener(gesture, wake);
// Turning one on gives a sample of it.
document.addEventListener("change", async ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.checked)) return;
  if (target.dataset.preference === "vibration") buzz();
  if (target.dataset.preference !== "sound") return;
  await preparing;
  await audio?.resume();
  play("turn");
});
onPreference("sound", () => (prefers("sound") ? wake() : audio?.suspend()));
find("label:has([data-preference=vibration])").hidden = !canVibrate;
// The table does not wait for its sounds. The tap that led to this page may count as a touch.
window.addEventListener("load", wake);
