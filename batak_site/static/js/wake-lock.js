// Keeps the screen on while a match runs. Over plain HTTP, browsers offer no way to.

import { onEveryFrame, table } from "./table/elements.js";

const AT_REST = ["waiting", "over"];
// An offline match has no clock, and a page that has lost its socket never hears of the end.
const DESERTED_MS = 15 * 60_000;

/** A lock, from when it is asked for until it is lost. @type {Promise<WakeLockSentinel>?} */
let held = null;
let deserted = 0;

function take() {
  const asked = (held = navigator.wakeLock.request("screen"));
  const forget = () => held === asked && (held = null);
  // A battery saver may refuse it, or take it back.
  asked.then((lock) => lock.addEventListener("release", forget), forget);
}

function drop() {
  held?.then((lock) => lock.release(), () => {});
  held = null;
}

function update() {
  clearTimeout(deserted);
  if (document.hidden || AT_REST.includes(table.dataset.phase ?? "waiting")) return drop();
  if (!held) take();
  deserted = setTimeout(drop, DESERTED_MS);
}

if (navigator.wakeLock) {
  onEveryFrame(update);
  // Safari may grant it only after a tap.
  for (const event of ["visibilitychange", "click"]) document.addEventListener(event, update);
}
