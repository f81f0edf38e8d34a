// Plays the replay by itself. It stops at the end and at the viewer's mistakes, and waits while hidden.

import { find } from "../find.js";
import { framesOf, stepsFrom } from "./reel.js";

/** @typedef {import("./reel.js").Place} Place */

// How long each kind of frame stays, in milliseconds.
const MOVE = 900, LANDMARK = 1600, SCORE = 3500;

/** @param {() => Place} here @param {(target: Place) => Promise<void>} go It stays put if the deal cannot be fetched. */
export function startAutoplay(here, go) {
  const button = find("#autoplay");
  let playing = false;
  let timer = 0;

  const frame = () => framesOf(here()[0]).frames[here()[1]];
  const atEnd = () => `${stepsFrom(here()).next}` === `${here()}`;

  /** @param {boolean} on */
  function play(on) {
    playing = on;
    button.setAttribute("aria-pressed", String(on));
    clearTimeout(timer);
    const stay = "scored" in frame().data ? SCORE : frame().landmark ? LANDMARK : MOVE;
    if (on && !document.hidden) timer = setTimeout(advance, stay);
  }

  async function advance() {
    const target = atEnd() ? /** @type {Place} */ ([1, 0]) : stepsFrom(here()).next;
    await go(target);
    play(playing && here() === target && !atEnd() && !("mistake" in frame().data));
  }

  function toggle() {
    play(!playing);
    if (!playing) return;
    clearTimeout(timer);
    advance();
  }

  button.addEventListener("click", toggle);
  document.addEventListener("visibilitychange", () => play(playing));
  return { toggle, pause: () => play(false) };
}
