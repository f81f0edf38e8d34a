// What is heard at the table, and the speaker button in its bar.

import { find } from "../find.js";
import { onPreference, prefers } from "../preferences.js";
import { play } from "../signals.js";
import { URGENT_MS } from "./clock.js";
import { calm, onEveryFrame, stage, table } from "./elements.js";
import { LANDS_MS } from "./flight.js";
import { onHappening } from "./happenings.js";

/** @type {Record<string, number>} */
const PAN = { left: -0.5, right: 0.5 };
// A card's sound starts with its swish through the air.
const SWISH_MS = 60;

function offerSpeaker() {
  const button = find("#speaker");
  const show = () => button.setAttribute("aria-pressed", String(prefers("sound")));
  button.addEventListener("click", () => find("input[data-preference=sound]").click());
  onPreference("sound", show);
  show();
}

/** One tick for each of the last seconds of the viewer's own clock. */
function tickClock() {
  /** @type {number[]} */
  let timers = [];
  onEveryFrame(() => {
    for (const timer of timers) clearTimeout(timer);
    timers = [];
    const { mine, left } = table.dataset;
    if (mine === undefined || !left) return;
    for (let mark = URGENT_MS; mark > 0; mark -= 1000) {
      if (Number(left) >= mark) timers.push(setTimeout(() => play("tick"), Number(left) - mark));
    }
  });
}

export function soundTable() {
  offerSpeaker();
  tickClock();
  onHappening("deal", () => play("deal"));
  onHappening("call", ({ edge }) => play("call", { pan: PAN[edge] }));
  onHappening("trump", () => play("trump"));
  onHappening("card", ({ edge, trumps }) => {
    // A plain card slows as it flies, and looks to have landed by half its time.
    const lands = trumps ? LANDS_MS.trump : LANDS_MS[edge === "bottom" ? "own" : "other"] / 2;
    const delayMs = calm.matches ? 0 : lands - SWISH_MS;
    play(trumps ? "slap" : "card", { delayMs, pan: PAN[edge] });
  });
  onHappening("claim", ({ edge }) => play("slap", { pan: PAN[edge] }));
  onHappening("gather", ({ edge }) => play("gather", { pan: PAN[edge] }));
  // A spectator or a safe defender has no fortune, and hears only a chord.
  stage.addEventListener("ending", (event) => play(/** @type {CustomEvent} */ (event).detail || "trump", { delayMs: 300 }));
}
