// Where each held card lies, in one row and in two. css/hand.css chooses between them.

const LONGEST_ROW = 8;
// In one row, suits stand apart by this share of a step.
const SUIT_GAP = 0.25;

/** @param {HTMLElement} card */
export const suitOf = ({ dataset }) => (dataset.move ?? dataset.card ?? "")[0];

/** How many cards go in the first of two rows, which ends with a suit if it can. @param {string[]} suits */
function firstRow(suits) {
  const count = suits.length, half = Math.ceil(count / 2);
  if (count < LONGEST_ROW) return count;
  /** @param {number} first */
  const longer = (first) => Math.max(first, count - first);
  const breaks = [...suits.keys()].filter((at) => at && suits[at] !== suits[at - 1] && longer(at) <= Math.max(LONGEST_ROW, half));
  return breaks.sort((a, b) => longer(a) - longer(b) || b - a)[0] ?? half;
}

/** @param {HTMLElement} hand */
function place(hand) {
  const cards = [...hand.querySelectorAll(".card")];
  const suits = cards.map(suitOf);
  const first = firstRow(suits), second = cards.length - first;
  const steps = suits.map((suit, at) => at + SUIT_GAP * [...new Set(suits)].indexOf(suit));
  const span = steps.at(-1) ?? 0;
  hand.style.setProperty("--span-of-one", String(Math.max(span, 1)));
  hand.style.setProperty("--span-of-two", String(Math.max(first, second, 2) - 1));
  cards.forEach(({ style }, at) => {
    style.setProperty("--at-of-one", String(steps[at] - span / 2));
    style.setProperty("--at-of-two", String(at < first ? at - (first - 1) / 2 : at - first - (second - 1) / 2));
    style.setProperty("--row", String(second ? Number(at >= first) : 0.5));
  });
}

/** Frames leave a card's `style` alone (templates/frame.html). @param {HTMLElement} hand */
export function layOutHand(hand, arrange = place) {
  new MutationObserver(() => arrange(hand)).observe(hand, { subtree: true, childList: true, attributeFilter: ["data-move", "data-card"] });
  arrange(hand);
}
