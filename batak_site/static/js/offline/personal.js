// The player's hand, choices and prompt, as tables/board/personal.py draws them.

import { PASS, legalCalls } from "../engine/bidding.js";
import { SUITS, ofSuit } from "../engine/cards.js";
import { duties } from "../engine/tricks.js";
import { fill, fillCard, pieces } from "./supplies.js";

/** @typedef {import("../engine/match.js").Perspective} View */

/** @param {string[]} order */
const neighboursAlike = (order) =>
  order.slice(1).filter((suit, at) => "HD".includes(suit) === "HD".includes(order[at])).length;

/** @param {View} view */
export function hand({ hand, legal }) {
  const [order] = ["SHCD", "HSDC", "SDCH"]
    .map((suits) => [...suits].filter((suit) => ofSuit(hand, suit).length))
    .sort((a, b) => neighboursAlike(a) - neighboursAlike(b));
  return order
    .flatMap((suit) => ofSuit(hand, suit))
    .map((card) => fillCard("held_card", card, { disabled: !legal.includes(card) }))
    .join("");
}

/** @param {View} view */
export function choices({ legal, phase, ruleset }) {
  if (!legal.length || phase === "play") return "";
  const buttons = phase === "trump"
    ? SUITS.map((suit) => fill("trump_button", { suit, name: pieces.inline[suit] }))
    : legalCalls(ruleset, []).map((move) =>
      fill("bid_button", { move, label: move === PASS ? fill("pass") : move, disabled: !legal.includes(move) }));
  return fill(`${phase}_choices`, { buttons: buttons.join("") });
}

/** @param {View} view */
export function prompt({ toAct, seat, phase }) {
  if (toAct === null) return "";
  return fill(`${toAct === seat ? "your" : "their"}_${phase}`, { name: pieces.names[toAct] });
}

/** @param {View} view */
export function limits({ phase, legal, ruleset, hand, trick, trump, trumpPlayed }) {
  if (phase === "bid") return `BID_TOO_LOW:${legal.find((move) => move !== PASS)}`;
  const binding = trump ? duties(ruleset, hand, trick, trump, trumpPlayed) : [];
  return binding.map(({ reason, about }) => `${reason}:${about}`).join(" ");
}
