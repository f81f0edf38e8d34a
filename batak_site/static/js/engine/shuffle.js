// Deals follow from a seed and a salt.

import { DECK, HAND_SIZE, SEATS, range, sortHand } from "./cards.js";
import { sha256 } from "./sha256.js";

export const commitmentTo = sha256;

/** @param {string} seed @param {string} salt */
export const firstDealer = (seed, salt) =>
  Number(BigInt(`0x${sha256(`${seed}:${salt}:dealer`)}`) % BigInt(SEATS));

/** @param {string} seed @param {string} salt @param {number} number From 1. */
export function dealHands(seed, salt, number) {
  const keyed = DECK.map((card) => sha256(`${seed}:${salt}:${number}:${card}`) + card).sort();
  return range(0, SEATS).map(() => sortHand(keyed.splice(0, HAND_SIZE).map((k) => k.slice(-2))));
}
