// The parts of the page that the table's scripts share.

import { find } from "../find.js";

// Frames rewrite every attribute of #table, so the page's own state goes on the stage around it.
export const stage = find(".stage");
export const table = find("#table");
export const calm = matchMedia("(prefers-reduced-motion: reduce)");
export const handSize = Number(stage.dataset.handSize);
export const cardsHeld = () => table.querySelectorAll("#hand .card").length;
/** @type {Words} */
export const words = JSON.parse(find("#notices").textContent);

/** Calls `listener` now, and after every frame, before the browser paints it. @param {() => void} listener */
export function onEveryFrame(listener) {
  new MutationObserver(listener).observe(table, { attributes: true });
  listener();
}
