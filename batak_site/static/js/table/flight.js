// The viewer's own card, travelling from the hand to the centre. Other seats' cards need only CSS.

import { find } from "../find.js";
import { onEveryFrame } from "./elements.js";

const TRAVEL = { duration: 200, easing: "ease-out" };
const slot = find("#played-bottom");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
/** Where each held card was just before the latest frame. @type {Map<string | undefined, DOMRect>} */
let lastSeen = new Map();

/** @param {DOMRect} from @param {DOMRect} to */
function shift(from, to) {
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `translate(${x}px, ${y}px) scale(${to.width / from.width})`;
}

/** Sets off before the server answers. Cancel the result to bring the card back. @param {Element} button */
export function launch(button) {
  const transform = shift(button.getBoundingClientRect(), slot.getBoundingClientRect());
  const duration = calm.matches ? 0 : TRAVEL.duration;
  return button.animate({ transform }, { ...TRAVEL, duration, fill: "forwards" });
}

export function landCards() {
  document.addEventListener("htmx:before:swap", () => {
    const held = [...document.querySelectorAll("#hand .card")];
    lastSeen = new Map(held.map((card) => [card.dataset.move, card.getBoundingClientRect()]));
  });
  onEveryFrame(() => {
    const card = slot.firstElementChild;
    const origin = lastSeen.get(card?.dataset.card);
    if (!card || !origin || calm.matches) return;
    card.animate({ transform: [shift(card.getBoundingClientRect(), origin), "none"] }, TRAVEL);
  });
}
