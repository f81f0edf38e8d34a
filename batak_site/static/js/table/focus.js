// Keeps the keyboard's place while frames add and remove what it rests on.

import { find } from "../find.js";
import { HELD, onEveryFrame, table } from "./elements.js";

/** @typedef {{element: HTMLElement, move?: string, index: number}} Place */

const hand = find("#hand");
const result = find(".result > .panel", table);
/** @param {Element} element */
const isShown = (element) => element.getClientRects().length > 0;
const firstChoice = () => table.querySelector("#choices :is([aria-disabled=false], [data-send])");

export function keepFocus() {
  /** Where the focus last was in the table, or null for someone who has not put it there. @type {Place?} */
  let place = null;
  let resultWasShown = false;
  let offered = "";
  /** @type {string | undefined} */
  let turn;

  /** @param {Place} place */
  const successor = ({ element, move, index }) => {
    if (isShown(result)) return result;
    if (isShown(element) && element !== hand) return element;
    const cards = [...hand.children];
    return (
      cards.find((card) => card.dataset.move === move) ??
      firstChoice() ??
      table.querySelector("#open-top [aria-disabled=false]") ??
      cards[Math.min(index, cards.length - 1)] ??
      hand.querySelector("[aria-disabled=false]") ??
      cards[0] ??
      table.querySelector("#room .primary") ??
      hand
    );
  };

  const review = () => {
    if (document.querySelector("dialog[open], body[data-displaced]")) return;
    const focused = document.activeElement ?? document.body;
    // Asking what is shown lays the page out, so it is not asked after every card.
    const resultIsShown = table.dataset.phase !== "play" && isShown(result);
    const resultOpens = resultIsShown && !resultWasShown;
    resultWasShown = resultIsShown;
    const offer = firstChoice() ? `${table.dataset.phase} ${table.dataset.mine}` : "";
    const choicesOpen = offer && offer !== offered;
    offered = offer;

    // A declarer's turns pass from hand to hand, and the focus goes with them.
    const playable = turn !== (turn = table.dataset.turn) && table.querySelector(`${HELD}[aria-disabled=false]`);
    const inOtherHand = playable && focused.matches(`#hand, ${HELD}`) && !playable.parentElement?.contains(focused);

    let target = null;
    if (resultOpens) target = result;
    else if (!place) return;
    else if (choicesOpen && focused.closest("#hand, #choices")) target = firstChoice();
    else if (inOtherHand) target = playable;
    else if (focused === document.body || focused === hand || !isShown(focused)) target = successor(place);
    target?.focus({ preventScroll: true });
  };

  table.addEventListener("focusin", ({ target: element }) => {
    place = { element, move: element.dataset.move, index: [...hand.children].indexOf(element) };
  });
  document.addEventListener("pointerdown", () => (place = null));
  onEveryFrame(review);
  document.addEventListener("htmx:after:swap", review);
  // The result appears when the pause after the last trick ends, perhaps behind a dialog.
  new MutationObserver(review).observe(document.body, { subtree: true, attributeFilter: ["data-paused", "open"] });
}
