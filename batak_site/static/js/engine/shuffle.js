// Deals follow from a seed and a salt.

import { DECK, range, sortHand } from "./cards.js";
import { sha256 } from "./sha256.js";

/** @typedef {{seats: number, handSize: number}} Sizes */

export const commitmentTo = sha256;

/** @param {Sizes} sizes @param {{seed: string, salt: string}} shuffle @param {number} number From 1. */
export function shuffledDeal({ seats, handSize }, { seed, salt }, number) {
  const firstDealer = Number(BigInt(`0x${sha256(`${seed}:${salt}:dealer`)}`) % BigInt(seats));
  const keyed = DECK.map((card) => sha256(`${seed}:${salt}:${number}:${card}`) + card).sort();
  const hands = range(0, seats).map(() => sortHand(keyed.splice(0, handSize).map((k) => k.slice(-2))));
  return { dealer: (firstDealer + number - 1) % seats, hands };
}
