// The player's hand, choices and prompt, as tables/board/personal.py draws them.

import { PASS, highestCall, legalCalls } from "../engine/bidding.js";
import { SUITS, ofSuit } from "../engine/cards.js";
import { sideOf } from "../engine/ruleset.js";
import { duties } from "../engine/tricks.js";
import { hasUpperLimits, rangedButton } from "./ranges.js";
import { bidWord, fill, fillCard, pieces } from "./supplies.js";

/** @typedef {import("../engine/match.js").Perspective} View */

/** @param {string[]} order */
const neighboursAlike = (order) =>
  order.slice(1).filter((suit, at) => "HD".includes(suit) === "HD".includes(order[at])).length;

/** @param {string[]} cards */
export function arrange(cards) {
  const [order] = ["SHCD", "HSDC", "SDCH"]
    .map((suits) => [...suits].filter((suit) => ofSuit(cards, suit).length))
    .sort((a, b) => neighboursAlike(a) - neighboursAlike(b));
  return order.flatMap((suit) => ofSuit(cards, suit));
}

/** @param {string[]} cards @param {string[]} legal */
const held = (cards, legal) =>
  arrange(cards).map((card) => fillCard("held_card", card, { disabled: !legal.includes(card) })).join("");

/** @param {View} view */
export const hand = (view) => held(view.hand, view.chooser === view.seat ? view.legal : []);

/** @param {View} view @param {number} seat */
export function openHand(view, seat) {
  if (seat !== view.openSeat || seat === view.seat) return "";
  if (view.seat === view.declarer) return held(view.openHand, view.legal);
  return arrange(view.openHand).map((card) => fillCard("face", card)).join("");
}

/** @param {View} view */
export function choices({ legal, phase, ruleset }) {
  if (!legal.length || phase === "play" || phase === "bury") return "";
  const buttons = phase === "trump"
    ? SUITS.map((suit) => fill("trump_button", { suit, name: pieces.inline[suit] }))
    : legalCalls(ruleset, []).map((move) => (hasUpperLimits(ruleset) && move !== PASS && legal.includes(move)
      ? rangedButton(ruleset, Number(move))
      : fill("bid_button", { move, label: move === PASS ? fill("pass") : move, disabled: !legal.includes(move) })));
  return fill(`${phase}_choices`, { word: bidWord("own_bid_word", ruleset), buttons: buttons.join("") });
}

/** With what tables/board/partners.py adds. Here the player's partner is always a bot. @param {View} view */
export function prompt({ chooser, seat, phase, ruleset, calls, openSeat, declarer, toAct }) {
  if (chooser === null) return "";
  const mine = chooser === seat, highest = highestCall(calls);
  const usual = fill(`${mine ? "your" : "their"}_${phase}`, { name: pieces.names[chooser] });
  if (mine && phase === "bid" && highest && sideOf(ruleset, highest.seat).includes(seat)) {
    return usual + fill("partner_bids_highest", highest);
  }
  if (seat === openSeat) return usual + fill("choosing_own_cards");
  if (mine && openSeat !== null && seat === declarer) return fill(toAct === seat ? "your_own_play" : "your_open_play");
  return usual;
}

/** @param {View} view */
export function limits(view) {
  const { phase, legal, ruleset, trick, trump, trumpPlayed } = view;
  if (phase === "bid") return `BID_TOO_LOW:${legal.find((move) => move !== PASS)}`;
  const binding = trump && phase === "play" ? duties(ruleset, view.toAct === view.seat ? view.hand : view.openHand, trick, trump, trumpPlayed) : [];
  return binding.map(({ reason, about }) => `${reason}:${about}`).join(" ");
}
