// A few pointers in a player's first deal. They come and go only as the player's turn starts or
// when asked to, so nothing moves between two taps.

import { find } from "../find.js";
import { recall, remember } from "../preferences.js";
import { handSize, onEveryFrame, openHandPlays, stage, table } from "./elements.js";

const ALL = "all";
/** @param {string} selector */
const has = (selector) => table.querySelector(selector) !== null;
const playing = () => table.dataset.phase === "play";
const cardsPlayed = () => handSize - table.querySelectorAll("#hand .card").length;
const inPairs = () => stage.hasAttribute("data-sides");

/** Whether each suits this turn, the most pressing first. @type {Record<string, () => boolean>} */
const MOMENTS = {
  bid: () => table.dataset.phase === "bid" && !has("[data-move=pass], [data-caption]"),
  range: () => has("[data-caption]"),
  partners: () => has("[data-move=pass]") && inPairs(),
  auction: () => has("[data-move=pass]") && !inPairs(),
  open: openHandPlays,
  flick: () => playing() && !openHandPlays() && matchMedia("(pointer: coarse)").matches,
  legal: () => playing() && has("#hand [aria-disabled=true]"),
  sides: () => playing() && cardsPlayed() >= 2 && inPairs(),
  scores: () => playing() && cardsPlayed() >= 2 && !inPairs(),
  ahead: () => playing() && cardsPlayed() >= 4,
};

export function offerPointers() {
  const strip = table.querySelector(".pointer:not(.coach)");
  if (!strip) return;
  const stored = recall("pointers");
  const seen = new Set(Array.isArray(stored) ? stored : []);
  /** @type {string | null | undefined} */
  let turn = null;

  /** @param {string} [name] */
  const show = (name) => {
    for (const each of strip.querySelectorAll("p")) each.hidden = each.dataset.pointer !== name;
    strip.hidden = !name;
    const text = strip.querySelector("p:not([hidden])")?.textContent;
    find("#pointer-said").textContent = text ?? "";
    if (name) note(name);
  };
  /** @param {string} name */
  const note = (name) => remember("pointers", [...seen.add(name)]);
  const finish = () => {
    show();
    note(ALL);
  };

  strip.addEventListener("click", ({ target, detail }) => {
    const { dismiss } = target.dataset;
    if (!dismiss) return;
    if (dismiss === ALL) finish();
    else show();
    // The pressed button has gone, and a keyboard needs somewhere to go on from.
    const next = table.querySelector("[data-move][aria-disabled=false]");
    if (detail === 0) (next ?? find("[data-opens=menu]", table)).focus();
  });
  onEveryFrame(() => {
    const { mine, phase } = table.dataset;
    if (seen.has(ALL)) return;
    if (turn !== null && (phase === "scored" || phase === "over")) return finish();
    // On a short screen an open hand needs the room, and the prompt says how to play it.
    if (table.dataset.open && matchMedia("(max-height: 600px)").matches) return show();
    if (mine === undefined || table.dataset.turn === turn) return;
    turn = table.dataset.turn;
    show(Object.keys(MOMENTS).find((name) => !seen.has(name) && MOMENTS[name]()));
  });
}
