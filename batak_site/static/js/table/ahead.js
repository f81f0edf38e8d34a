// A card chosen before the player's turn. Only this page knows of it.

import { find } from "../find.js";
import { cardsHeld, onEveryFrame, stage, table } from "./elements.js";
import { isSettled, onCut, onReturn } from "./line.js";
import { sentence } from "./notices.js";

// Time to see the previous player's card arrive.
const BEAT_MS = 300;

/** @param {(card: HTMLElement) => void} onTurn Plays the card, or says why not. @param {() => void} onChange */
export function chooseAhead(onTurn, onChange) {
  const line = find("#ahead");
  /** @type {{move?: string, among: number}?} */
  let chosen = null;
  let timer = 0;

  /** @param {HTMLElement?} card */
  const choose = (card, words = "") => {
    chosen = card && { move: card.dataset.move, among: cardsHeld() };
    line.innerHTML = card ? sentence("CHOSEN_AHEAD", card.dataset.move) : words;
    stage.toggleAttribute("data-ahead", Boolean(card));
    review();
    onChange();
  };
  const takeBack = () => {
    if (chosen) choose(null, `<span class="visually-hidden">${sentence("TAKEN_BACK", chosen.move)}</span>`);
  };
  const review = () => {
    clearTimeout(timer);
    if (!chosen) return;
    const card = table.querySelector(`.card[data-move="${chosen.move}"]`);
    // It was chosen for one turn, which may have passed while the connection was down.
    if (!card || chosen.among !== cardsHeld() || table.querySelector("[data-send=back], [data-waits]")) return choose(null);
    if (!isSettled() || table.dataset.mine === undefined) return;
    const wait = card.matches("[aria-disabled=true]") ? 0 : Math.max(BEAT_MS, Number(table.dataset.pause ?? 0));
    timer = setTimeout(() => {
      choose(null);
      onTurn(card);
    }, wait);
  };

  onEveryFrame(review);
  onCut(review);
  onReturn(review);
  return { choose, takeBack, move: () => chosen?.move };
}
