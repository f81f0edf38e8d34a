// The parts of the page that the table's scripts share.

import { find } from "../find.js";

// Frames rewrite every attribute of #table, so the page's own state goes on the stage around it.
export const stage = find(".stage");
export const table = find("#table");
export const calm = matchMedia("(prefers-reduced-motion: reduce)");
export const handSize = Number(stage.dataset.handSize);
/** The cards that the viewer chooses from: their own, and a declarer's open hand. */
export const HELD = ":is(#hand, #open-top) button";
export const cardsHeld = () => table.querySelectorAll(HELD).length;
/** Whether the card that comes next is the open hand's, opposite. */
export const openHandPlays = () => table.dataset.open === "top" && table.dataset.toPlay === "top";
/** @param {Element} card */
export const isOpen = (card) => card.parentElement?.id === "open-top";
/** @type {Words} */
export const words = JSON.parse(find("#notices").textContent);
/** One of the plain sentences of tables/board/spoken.py. @param {string} sentence @param {Record<string, unknown>} slots */
export const fill = (sentence, slots = {}) => words.spoken.sentences[sentence].replace(/{(\w+)}/g, (_, slot) => `${slots[slot]}`);

/** Calls `listener` now, and after every frame, before the browser paints it. @param {() => void} listener */
export function onEveryFrame(listener) {
  new MutationObserver(listener).observe(table, { attributes: true });
  listener();
}
