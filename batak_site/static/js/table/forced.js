// The only legal move plays itself.

import { find } from "../find.js";
import { onPreference, prefers } from "../preferences.js";
import { onEveryFrame, stage, table } from "./elements.js";
import { isLive, isSettled, onCut, onRefusal, onReturn } from "./line.js";
import { sentence } from "./notices.js";

// In milliseconds.
const SHORTEST = 300;
const GLANCE = 800;
const LONGEST_THOUGHT = 3200;
const CLOCK_MARGIN = 1000;

const isAlone = () => !isLive || table.dataset.bots !== undefined;
const isOnShow = () => table.dataset.open !== undefined && table.dataset.open === table.dataset.toPlay;

/** Mostly brisk and sometimes slow, as a person is. Bots read nothing into it, and a last card or an open one is no secret. */
function thought() {
  const secret = !isAlone() && !isOnShow() && table.querySelectorAll(":is(#hand, #choices) button").length > 1;
  return GLANCE + (secret ? LONGEST_THOUGHT * Math.random() * Math.random() : 0);
}

function onlyMove() {
  const legal = table.querySelectorAll("button[data-move][aria-disabled=false]");
  // Alone, nobody is kept waiting, so nothing is played unseen.
  const wanted = prefers("playForced") && isSettled() && !(document.hidden && isAlone());
  const choices = legal.length + table.querySelectorAll("[data-claim]").length;
  return wanted && "mine" in table.dataset && !("byHand" in table.dataset) && choices === 1 ? legal[0] : null;
}

/** @param {(button: HTMLElement) => void} play */
export function playForcedMoves(play) {
  const line = find("#forced");
  let planned = "";
  let timer = 0;
  let touchedAt = -Infinity;

  const review = () => {
    const button = onlyMove(), plan = button ? `${table.dataset.turn} ${button.dataset.move}` : "";
    if (plan === planned) return;
    planned = plan;
    clearTimeout(timer);
    line.innerHTML = button ? sentence("FORCED", button.dataset.move) : "";
    stage.toggleAttribute("data-forced", Boolean(button));
    if (!button) return;
    const now = performance.now(), opens = now + Number(table.dataset.pause ?? 0), due = opens + thought();
    const latest = Math.max(opens + SHORTEST, now + Number(table.dataset.left ?? Infinity) - CLOCK_MARGIN);
    const wait = () => {
      // A player who is reaching for the card gets to finish.
      const left = Math.min(Math.max(due, touchedAt + GLANCE), latest) - performance.now();
      if (left > 0) timer = setTimeout(wait, left);
      else if (onlyMove()) play(button);
    };
    wait();
  };

  const touch = () => (touchedAt = performance.now());
  for (const hand of [find("#hand"), find("#open-top")]) {
    for (const type of ["pointerdown", "click"]) hand.addEventListener(type, touch);
  }
  document.addEventListener("pointermove", () => "dragging" in stage.dataset && touch());
  for (const type of ["visibilitychange", "htmx:after:swap"]) document.addEventListener(type, review);
  onPreference("playForced", review);
  onCut(review);
  onReturn(review);
  onRefusal(() => {
    if (planned) planned = "refused";
    review();
  });
  onEveryFrame(review);
}
