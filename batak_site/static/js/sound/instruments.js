// Models of things that make a noise. Each adds itself to a track of samples, `at` seconds in.

export const RATE = 44100;
const TURN = 2 * Math.PI;
// A decay lasts until its sound has fallen by 60 dB.
const SILENT = 0.001;

const hiss = () => Math.random() * 2 - 1;
/** @param {number} seconds */
const samples = (seconds) => Math.round(seconds * RATE);
/** What each sample keeps of the one before. @param {number} seconds */
const fading = (seconds) => SILENT ** (1 / samples(seconds));

/**
 * Paper on cloth: a band of noise that glides from `hz` to `toHz`, roughened as fibres catch.
 * @param {Float32Array} track @param {number} at
 * @param {{hz: number, toHz?: number, swell?: number, decay: number, gain: number}} shape
 */
export function rub(track, at, { hz, toHz = hz, swell = 0.001, decay, gain }) {
  const [start, rise, length, keep] = [samples(at), samples(swell), samples(swell + decay), fading(decay)];
  let low = 0, band = 0, soft = 0, grain = 1, level = 0;
  for (let n = 0; n < length && start + n < track.length; n++) {
    if (n % 64 === 0) grain = 1 + 0.4 * hiss();
    level = n < rise ? ((n + 1) / rise) ** 2 : level * keep;
    // A state-variable filter, and one more pole to take the edge off.
    const tuning = (TURN * (hz + ((toHz - hz) * n) / length)) / RATE;
    low += tuning * band;
    band += tuning * (hiss() * grain - low - 0.9 * band);
    soft += Math.min(1, tuning * 1.5) * (band - soft);
    track[start + n] += (soft * level * gain) / Math.sqrt(tuning);
  }
}

/**
 * Wood or glass that is struck, and rings in several modes at once.
 * @param {Float32Array} track @param {number} at @param {number} force
 * @param {number[][]} modes Each is a frequency, a decay and a gain.
 */
export function strike(track, at, force, modes) {
  const start = samples(at);
  for (const [hz, decay, gain] of modes) {
    const [angle, keep, end] = [(TURN * hz) / RATE, fading(decay), Math.min(start + samples(decay), track.length)];
    const pull = 2 * keep * Math.cos(angle);
    let before = 0, now = force * gain * Math.sin(angle);
    for (let n = start; n < end; n++) {
      track[n] += now;
      const next = pull * now - keep * keep * before;
      before = now;
      now = next;
    }
  }
}

/**
 * A string, by Karplus and Strong's method: a pluck runs round a loop that dulls it at each pass.
 * @param {Float32Array} track @param {number} at @param {number} hz @param {number} decay @param {number} gain
 */
export function pluck(track, at, hz, decay, gain) {
  // Averaging delays by half a sample, and an all-pass filter by the fraction that tunes the string.
  const period = RATE / hz - 0.5;
  const size = Math.floor(period - 0.2);
  const fraction = (1 - (period - size)) / (1 + (period - size));
  // The plectrum pulls the string aside near the bridge, which then feels a narrow pulse.
  const near = Math.round(size / 7);
  const loop = Float32Array.from({ length: size }, (_, n) => (n < near ? 1 : 0) - near / size + 0.25 * hiss());
  const offset = loop.reduce((sum, each) => sum + each) / size;
  for (let n = 0; n < size; n++) loop[n] -= offset;

  const [start, keep] = [samples(at), fading(decay) ** period];
  const length = Math.min(samples(decay), track.length - start);
  let last = 0, lastMean = 0, tuned = 0, warm = 0;
  for (let n = 0; n < length; n++) {
    const now = loop[n % size];
    const mean = (keep * (now + last)) / 2;
    tuned = fraction * (mean - tuned) + lastMean;
    loop[n % size] = tuned;
    last = now;
    lastMean = mean;
    warm += 0.3 * (now - warm);
    track[start + n] += warm * gain;
  }
}
