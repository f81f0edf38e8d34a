// The cards of one suit as a 13-bit mask, the two in the lowest bit, and what they promise.

import { DECK, SUITS, ofSuit, range, rankOf } from "./cards.js";

export const WHOLE_SUIT = 0x1fff;
export const SIZE = [0];
export const TOP = [0];
for (let mask = 1; mask <= WHOLE_SUIT; mask++) {
  SIZE.push(SIZE[mask >> 1] + (mask & 1));
  TOP.push(2 * TOP[mask >> 1] || 1);
}

/** @param {string} card */
export const bitOf = (card) => 1 << (rankOf(card) - 2);

/** From 1 for a two to 13 for an ace, of the highest card. @param {number} mask */
export const heightOf = (mask) => 32 - Math.clz32(mask);

/** @param {number} suit @param {number} bit */
export const cardOf = (suit, bit) => DECK[13 * suit + 13 - heightOf(bit)];

/** @param {number} trump */
export const trumpFirst = (trump) => [trump, ...range(0, 4).filter((suit) => suit !== trump)];

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @param {string[]} hand */
export const holdingsOf = (hand) =>
  SUITS.map((suit) => ofSuit(hand, suit).reduce((mask, card) => mask | bitOf(card), 0));

/** @type {(n: number, k: number) => number} */
const comb = (n, k) => (k ? (comb(n - 1, k - 1) * n) / k : 1);

// By cards out and by n: the chance that all three opponents hold over n, and that none does.
const SPLITS = range(0, 14).map((cards) => {
  const all = Array(13).fill(0), none = [...all];
  for (const a of range(0, cards + 1)) {
    for (const b of range(0, cards - a + 1)) {
      const c = cards - a - b, ways = comb(13, a) * comb(13, b) * comb(13, c);
      for (const n of range(0, Math.min(a, b, c))) all[n] += ways;
      for (const n of range(Math.max(a, b, c), 13)) none[n] += ways;
    }
  }
  return [all, none].map((counts) => counts.map((ways) => ways / comb(39, cards)));
});

/** Rough tricks if nobody can trump, and if anyone will. @param {number} mine @param {number} out */
export function promise(mine, out) {
  const [allFollow, noneFollow] = SPLITS[SIZE[out]];
  let untrumped = 0, trumped = 0;
  for (let place = 0; mine; place++) {
    const higher = SIZE[out & -TOP[mine]];
    mine -= TOP[mine];
    const chance = 0.6 ** higher * 0.35 ** Math.max(0, higher - SIZE[mine]);
    untrumped += chance + (1 - chance) * noneFollow[place];
    trumped += chance * allFollow[place + higher];
  }
  return [untrumped, trumped];
}
