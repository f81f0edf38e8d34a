// Every sound of the table, made from the instruments. It touches no page, so it also runs under Node.

import { RATE, pluck, rub, strike } from "./instruments.js";

export { RATE };

// A phone's speaker gives little below 400 Hz, so even the table has modes above that.
const TABLE = [[135, 0.13, 0.8], [240, 0.1, 0.7], [430, 0.07, 0.6], [710, 0.05, 0.4], [1180, 0.03, 0.25]];
const KNUCKLE = [[240, 0.09, 0.5], [430, 0.08, 1], [710, 0.06, 0.8], [1180, 0.04, 0.4]];
const BLOCK = [[880, 0.07, 1], [1490, 0.045, 0.55], [2370, 0.03, 0.35], [3610, 0.015, 0.2]];
// No glass is quite round, so its modes come in pairs that beat.
const GLASS = [[2093, 0.6, 0.6], [2101, 0.5, 0.35], [4870, 0.28, 0.3], [4892, 0.24, 0.2], [8310, 0.1, 0.12]];
const BOWL = [[210, 0.09, 1], [395, 0.06, 0.7], [640, 0.04, 0.4]];
const TONIC_HZ = 293.66;
const FADE_SAMPLES = 400;

/** @param {Float32Array} track @param {number} at */
function landCard(track, at, force = 1) {
  rub(track, at, { hz: 2400, toHz: 1300, decay: 0.05, gain: force });
  rub(track, at + 0.004, { hz: 650, decay: 0.08, gain: 0.6 * force });
  strike(track, at, 0.12 * force, TABLE);
}

/**
 * A phrase on an oud, whose strings are in pairs that are never quite in tune.
 * @param {number[][]} notes Each is a time, semitones above the tonic, and how long it rings.
 * @returns {(track: Float32Array) => void}
 */
const phrase = (...notes) => (track) => {
  for (const [at, semitones, decay = 0.8] of notes) {
    const hz = TONIC_HZ * 2 ** (semitones / 12);
    const force = 0.85 + 0.3 * Math.random();
    pluck(track, at, hz * 0.999, decay, force);
    pluck(track, at + 0.006, hz * 1.0015, decay, 0.7 * force);
    strike(track, at, 0.15, BOWL);
  }
};

/** Each has its length in seconds, its peak, and how it is made. @satisfies {Record<string, [number, number, (track: Float32Array) => void]>} */
const RECIPES = {
  deal: [1.25, 0.3, (track) => {
    // A riffle, which quickens as the thumbs let go, and then the cards one by one.
    for (let at = 0, gap = 0.017; at < 0.24; at += gap * (0.8 + 0.4 * Math.random()), gap *= 0.965) {
      rub(track, at, { hz: 2200 + 1200 * Math.random(), decay: 0.016, gain: 0.35 + 1.5 * at });
    }
    for (let card = 0; card < 13; card++) {
      const at = 0.28 + card * 0.068 + 0.008 * Math.random();
      rub(track, at, { hz: 1900, toHz: 3200, swell: 0.022, decay: 0.03, gain: 0.25 });
      landCard(track, at + 0.022, 0.45 + 0.3 * Math.random());
    }
  }],
  card: [0.2, 0.36, (track) => {
    rub(track, 0, { hz: 1800, toHz: 3000, swell: 0.04, decay: 0.04, gain: 0.14 });
    landCard(track, 0.04);
    rub(track, 0.05, { hz: 2600, toHz: 1500, swell: 0.015, decay: 0.13, gain: 0.16 });
  }],
  slap: [0.3, 0.75, (track) => {
    rub(track, 0, { hz: 900, toHz: 2600, swell: 0.04, decay: 0.01, gain: 0.2 });
    rub(track, 0.04, { hz: 3000, toHz: 1700, decay: 0.06, gain: 1.5 });
    rub(track, 0.042, { hz: 950, decay: 0.13, gain: 1.2 });
    strike(track, 0.04, 0.5, TABLE);
    // The blow rattles a glass on its saucer.
    for (const at of [0.075, 0.11]) strike(track, at, 0.05, GLASS.map(([hz, decay, gain]) => [hz * 1.2, decay / 3, gain]));
  }],
  gather: [0.5, 0.2, (track) => {
    for (const at of [0, 0.03, 0.07]) rub(track, at, { hz: 1100, toHz: 2600, swell: 0.09, decay: 0.16, gain: 0.3 });
    rub(track, 0.15, { hz: 2300, toHz: 900, swell: 0.1, decay: 0.24, gain: 0.4 });
    landCard(track, 0.4, 0.6);
  }],
  call: [0.15, 0.22, (track) => {
    strike(track, 0, 1, KNUCKLE);
    rub(track, 0, { hz: 1100, decay: 0.025, gain: 1.2 });
  }],
  tick: [0.08, 0.36, (track) => {
    strike(track, 0, 1, BLOCK);
    rub(track, 0, { hz: 2800, decay: 0.008, gain: 1 });
  }],
  turn: [0.7, 0.16, (track) => {
    for (const [at, force] of [[0, 0.6], [0.1, 1]]) {
      strike(track, at, force, GLASS);
      rub(track, at, { hz: 4200, decay: 0.006, gain: force });
    }
  }],
  trump: [0.85, 0.4, phrase([0, -5, 0.8], [0.03, 0, 0.8], [0.06, 7, 0.75])],
  made: [0.95, 0.4, phrase([0, 0], [0.11, 4], [0.22, 7, 0.75])],
  down: [1.05, 0.36, phrase([0, 4], [0.16, 1], [0.32, 0, 0.75])],
  // Up through the makam Rast to a tremolo, and down through Hicaz.
  won: [2.2, 0.55, phrase(
    [0, 0], [0.12, 2], [0.24, 3.8], [0.36, 5], [0.48, 7], [0.72, 9], [0.84, 10.8],
    [0.96, 12, 0.3], [1.04, 12, 0.3], [1.12, 12, 0.3], [1.2, 0, 1], [1.22, 7, 1], [1.24, 12, 1],
  )],
  lost: [2.1, 0.4, phrase([0, 7, 0.7], [0.26, 5], [0.44, 3.9], [0.62, 1.1, 0.7], [0.96, 0, 1.1], [0.98, -12, 1.1])],
};

/** @typedef {keyof typeof RECIPES} Sound */
export const SOUNDS = /** @type {Sound[]} */ (Object.keys(RECIPES));

/** No two renderings are quite alike. @param {Sound} sound */
export function render(sound) {
  const [seconds, peak, make] = RECIPES[sound];
  const track = new Float32Array(Math.round(seconds * RATE));
  make(track);
  let loudest = 0;
  for (let n = 0; n < track.length; n++) loudest = Math.max(loudest, Math.abs(track[n]));
  for (let n = 0; n < track.length; n++) track[n] *= (peak / loudest) * Math.min(1, (track.length - 1 - n) / FADE_SAMPLES);
  return track;
}
