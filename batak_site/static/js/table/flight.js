// Cards on their way from a hand to the centre, and the viewer's hand closing behind them.

import { find } from "../find.js";
import { calm, onEveryFrame, table } from "./elements.js";
import { onHappening } from "./happenings.js";

export const SETTLE = "cubic-bezier(0.2, 0.7, 0.3, 1)";
// How long a card takes to land.
export const LANDS_MS = { own: 200, other: 280, trump: 320 };
const hand = find("#hand");

/** @param {Element} element */
export const boxOf = (element) => element.getBoundingClientRect();

/** Waits until the page must be laid out anyway, and does nothing if it would go unseen. @param {() => void} move */
export function beforePaint(move) {
  if (!calm.matches && !document.hidden) requestAnimationFrame(move);
}

/** The transform that takes what lies at `from` to `to`. @param {DOMRect} from @param {DOMRect} to */
export function shift(from, to, scale = to.width / from.width) {
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/** Where that part of a seat is, or else its face, if the part is not on show. @param {string} edge @param {string} part */
export function partOf(edge, part) {
  const box = boxOf(find(`.edge.${edge} ${part}`));
  return box.width ? box : boxOf(find(`.edge.${edge} .avatar`));
}

/** Sets off before the server answers. Cancel the result to bring the card back. @param {HTMLElement} button */
export function launch(button) {
  // It may have been dragged part of the way.
  const start = boxOf(button);
  for (const each of button.getAnimations()) each.cancel();
  const home = boxOf(button);
  const slot = find(`#played-${button.closest(".edge")?.dataset.edge ?? "bottom"}`);
  const transform = [shift(home, start), shift(home, boxOf(slot), slot.offsetWidth / button.offsetWidth)];
  // A fanned card's tilt would turn its way too.
  return button.animate({ transform, rotate: "0deg" }, { duration: calm.matches ? 0 : LANDS_MS.own, easing: SETTLE, fill: "forwards" });
}

/** @param {Element} card @param {string} start Its transform as it sets off. */
function slam(card, start) {
  card.animate([
    { transform: start, easing: "ease-out" },
    { transform: "translateY(-14%) scale(1.45) rotate(-7deg)", offset: 0.7, easing: "ease-in" },
    { transform: "none" },
  ], LANDS_MS.trump);
}

/** @param {Element} card @param {string} edge @param {DOMRect | undefined} held @param {boolean} trumps */
function arrive(card, edge, held, trumps) {
  const home = boxOf(card);
  const turn = edge === "right" ? 40 : -40;
  const start = held ? shift(home, held) : `${shift(home, partOf(edge, ".backs"), 0.45)} rotate(${turn}deg)`;
  if (trumps) slam(card, start);
  else card.animate({ transform: [start, "none"] }, { duration: LANDS_MS[held ? "own" : "other"], easing: SETTLE });
}

/** @param {Map<string | undefined, DOMRect>} seen Where each card was. */
function closeHand(seen) {
  const cards = [...hand.querySelectorAll(".card:not([data-dragged])")];
  // All are measured before any is moved, which lays the page out only once.
  cards.map(boxOf).forEach((home, index) => {
    const was = seen.get(cards[index].dataset.move);
    if (!was || Math.hypot(was.x - home.x, was.y - home.y) < 1) return;
    cards[index].animate({ transform: [shift(home, was, 1), "none"] }, { duration: 220, easing: SETTLE });
  });
}

export function flyCards() {
  /** Where each held card was just before the latest frame. @type {Map<string | undefined, DOMRect>} */
  let lastSeen = new Map();
  document.addEventListener("htmx:before:swap", () => {
    // Only the hand that is to play can lose a card, and only one that lies face up is measured.
    const { active, toPlay = active } = table.dataset;
    const cards = calm.matches ? [] : table.querySelectorAll(toPlay === "bottom" ? "#hand > *" : `#open-${toPlay} > *`);
    lastSeen = new Map(Array.from(cards, (card) => [card.dataset.move ?? card.dataset.card, boxOf(card)]));
  });

  onHappening("card", ({ edge, card, trumps }) => {
    const [element, held] = [find(`#played-${edge} .card`), lastSeen.get(card)];
    beforePaint(() => arrive(element, edge, held, trumps));
  });
  onEveryFrame(() => {
    const seen = lastSeen;
    if (hand.children.length < seen.size) beforePaint(() => closeHand(seen));
  });
}
