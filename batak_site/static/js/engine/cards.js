// Cards as text: "HA" is the ace of hearts. This folder mirrors tables/rules and tables/bots.

export const SUITS = [..."SHDC"];
const RANKS = "AKQJT98765432";
export const DECK = SUITS.flatMap((suit) => [...RANKS].map((rank) => suit + rank));

/** 2 for a two, up to 14 for an ace. @param {string} card */
export const rankOf = (card) => 14 - RANKS.indexOf(card[1]);

/** @param {string[]} cards */
export const sortHand = (cards) => [...cards].sort((a, b) => DECK.indexOf(a) - DECK.indexOf(b));

/** @param {string[]} cards @param {string?} suit */
export const ofSuit = (cards, suit) => cards.filter((card) => card[0] === suit);

/** @param {string[][]} hands */
export const undealt = (hands) => DECK.filter((card) => !hands.some((hand) => hand.includes(card)));

/** As in a record: "AK2.Q..T9". @param {string[]} hand */
export const writeHand = (hand) =>
  SUITS.map((suit) => ofSuit(sortHand(hand), suit).map((card) => card[1]).join("")).join(".");

/** @param {number} from @param {number} before */
export const range = (from, before) => Array.from({ length: before - from }, (_, n) => from + n);
