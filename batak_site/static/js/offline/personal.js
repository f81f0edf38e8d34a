// The player's hand, choices and prompt, as tables/board/personal.py draws them.

import { PASS, legalCalls } from "../engine/bidding.js";
import { SUITS, ofSuit } from "../engine/cards.js";
import { duties } from "../engine/tricks.js";
import { bidWord, fill, fillCard, pieces } from "./supplies.js";

/** @typedef {import("../engine/match.js").Perspective} View */

/** @param {string[]} order */
const neighboursAlike = (order) =>
  order.slice(1).filter((suit, at) => "HD".includes(suit) === "HD".includes(order[at])).length;

/** Whoever chooses for the open hand is shown it in place of their own. @param {View} view */
const heldCards = ({ seat, chooser, toAct, hand, openHand }) => (seat === chooser && seat !== toAct ? openHand : hand);

/** @param {View} view */
export function hand(view) {
  const cards = heldCards(view);
  const [order] = ["SHCD", "HSDC", "SDCH"]
    .map((suits) => [...suits].filter((suit) => ofSuit(cards, suit).length))
    .sort((a, b) => neighboursAlike(a) - neighboursAlike(b));
  return order
    .flatMap((suit) => ofSuit(cards, suit))
    .map((card) => fillCard("held_card", card, { disabled: !view.legal.includes(card) }))
    .join("");
}

/** @param {View} view */
export function choices({ legal, phase, ruleset }) {
  if (!legal.length || phase === "play") return "";
  const buttons = phase === "trump"
    ? SUITS.map((suit) => fill("trump_button", { suit, name: pieces.inline[suit] }))
    : legalCalls(ruleset, []).map((move) =>
      fill("bid_button", { move, label: move === PASS ? fill("pass") : move, disabled: !legal.includes(move) }));
  return fill(`${phase}_choices`, { word: bidWord("own_bid_word", ruleset), buttons: buttons.join("") });
}

/** @param {View} view */
export function prompt({ chooser, seat, phase }) {
  if (chooser === null) return "";
  return fill(`${chooser === seat ? "your" : "their"}_${phase}`, { name: pieces.names[chooser] });
}

/** @param {View} view */
export function limits(view) {
  const { phase, legal, ruleset, trick, trump, trumpPlayed } = view;
  if (phase === "bid") return `BID_TOO_LOW:${legal.find((move) => move !== PASS)}`;
  const binding = trump ? duties(ruleset, heldCards(view), trick, trump, trumpPlayed) : [];
  return binding.map(({ reason, about }) => `${reason}:${about}`).join(" ");
}
