// The grid of the cards that matter: a row for each hidden hand, and one for the cards played.

import { DECK, SUITS, ofSuit, rankOf, sortHand } from "../engine/cards.js";
import { perspective } from "../engine/match.js";
import { sideOf } from "../engine/ruleset.js";
import { handsKnownTo } from "../engine/sweep.js";
import { pieces } from "../offline/supplies.js";
import { words } from "../practice/words.js";

/** @typedef {import("../engine/match.js").Match} Match */

// A suit's column is at least so many cards wide, for the sake of those played.
const NARROWEST = 3;

/** @param {Match} match */
const playedIn = ({ deal }) => sortHand([...deal.tricks, deal.trick].flatMap(({ cards }) => cards));

/** @param {string} card */
const rankText = (card) => card[1].replace("T", "10");

/** As in "A–J 9 8 5–2". @param {string[]} cards Of one suit, from the top. */
function inRuns(cards) {
  /** @type {string[][]} */
  const runs = [];
  cards.forEach((card, at) => {
    if (!at || rankOf(cards[at - 1]) > rankOf(card) + 1) runs.push([]);
    runs[runs.length - 1].push(rankText(card));
  });
  return runs.flatMap((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run)).map((run) => `<span>${run}</span>`).join(" ");
}

/** @param {string} card @param {string} look */
const mark = (card, look) =>
  `<b data-fact="${card}" class="${look}" role="img" aria-label="${pieces.cardNames[card]}">${rankText(card)}</b>`;

/**
 * The cards that each hidden hand may hold, by seat. Unseen buried cards are one more hand.
 * @param {Match} match @param {boolean} faceUp
 */
function hiddenHands(match, faceUp) {
  const { hands, trump, ruleset } = match.deal;
  const known = handsKnownTo(perspective(match, 0), String(trump));
  const held = hands.flat();
  return known
    .map(([cards, size], seat) => {
      const real = hands[seat] ?? cards.filter((card) => !held.includes(card));
      return { seat, size, cards: faceUp ? real : cards };
    })
    .filter(({ seat }) => !sideOf(ruleset, 0).includes(seat));
}

/**
 * A group of hands that needs every card that it may hold leaves none of those to the others.
 * @param {{seat: number, size: number, cards: string[]}[]} hands
 */
function narrowed(hands) {
  let left = hands;
  for (let group = 1; group < 2 ** hands.length; group++) {
    const inside = left.filter((_, at) => group & (1 << at)), theirs = new Set(inside.flatMap(({ cards }) => cards));
    if (theirs.size > inside.reduce((sum, { size }) => sum + size, 0)) continue;
    left = left.map((hand) => (inside.includes(hand) ? hand : { ...hand, cards: hand.cards.filter((card) => !theirs.has(card)) }));
  }
  return left;
}

/**
 * The grid's markup, and its width in cards.
 * @param {Match} match @param {Match} [layout] Shown face up, with what has been played since dimmed.
 */
export function factsOf(match, layout) {
  const hands = narrowed(hiddenHands(layout ?? match, Boolean(layout))), played = playedIn(match);
  const places = (card = "") => hands.filter(({ cards }) => cards.includes(card)).length, out = DECK.filter(places);
  /** @param {string} name @param {(suit: string) => string} cell */
  const row = (name, cell) => `<tr><th scope="row">${name}</th>${SUITS.map((suit) => `<td data-suit="${suit}">${cell(suit)}</td>`).join("")}</tr>`;
  /** @param {string[]} cards @param {string} suit */
  const holding = (cards, suit) => {
    if (!ofSuit(cards, suit).length) return `<i class="void">${words("void")}</i>`;
    const look = (card = "") => (played.includes(card) ? "gone" : places(card) === 1 ? "certain" : "possible");
    return ofSuit(out, suit).map((card) => (cards.includes(card) ? mark(card, look(card)) : "<b></b>")).join("");
  };
  const suits = SUITS.map((suit) => `<th scope="col"${suit === match.deal.trump ? " data-trump" : ""}>${pieces.suits[suit]}</th>`);
  const rows = hands.map(({ seat, cards }) =>
    row(seat < match.ruleset.seats ? pieces.names[seat] : words("buried"), (suit) => holding(cards, suit)));
  const gone = row(words("played"), (suit) => inRuns(ofSuit(played, suit)));
  const markup = `<thead><tr><th scope="col">${words(layout ? "holds" : "may-hold")}</th>${suits.join("")}</tr></thead>`
    + `<tbody>${rows.join("")}</tbody><tfoot>${gone}</tfoot>`;
  return { markup, across: SUITS.reduce((sum, suit) => sum + Math.max(NARROWEST, ofSuit(out, suit).length), 0) };
}
