// A match as the table's fragments, as tables/board/scene.py and public.py draw them.

import { PASS, bindingBids } from "../engine/bidding.js";
import { perspective } from "../engine/match.js";
import { sideOf } from "../engine/ruleset.js";
import { sideTricks } from "../engine/scoring.js";
import { mayClaim } from "./claims.js";
import { MY_SEAT } from "./game.js";
import { choices, hand, limits, openHand, prompt } from "./personal.js";
import { safeRange } from "./ranges.js";
import { outcome, sheet } from "./scores.js";
import { avatar, bidWord, chosenPace, fill, fillCard, pieces } from "./supplies.js";

/**
 * @typedef {import("../engine/match.js").Match} Match
 * @typedef {import("../engine/match.js").Perspective} View
 * @typedef {{data: Record<string, unknown>, contents: Record<string, string>}} Scene
 */

/**
 * The data attributes of #table, and each element's content.
 * @param {{match: Match, chooser: number?, version: number, over: boolean}} game @returns {Scene}
 */
export function sceneOf({ match, chooser, version, over }, offerClaims = true) {
  const view = { ...perspective(match, MY_SEAT), chooser };
  const edges = edgesOf(view.ruleset), bids = bindingBids(view);
  const last = view.tricks.at(-1), { trump } = view;
  const onTable = view.trick.cards.length ? view.trick : last;
  const played = new Map(onTable?.plays());
  /** @type {Scene["contents"]} */
  const contents = {
    deal: dealSummary(view),
    trump: trump ? fill("trump", { code: trump, suit: pieces.suits[trump], named: pieces.inline[trump] }) : "",
    sheet: sheet(view),
    outcome: outcome(view, edges.map((_, seat) => avatar(seat))),
    "last-trick": last
      ? fill("last_trick", { plays: last.plays().map((play) => play.join(":")).join(" "), winner: last.winner(view.trump) })
      : fill("no_last_trick"),
    prompt: offerClaims && mayClaim(view) ? fill("claim_offer") : prompt(view),
    claim: "",
    hand: hand(view),
    choices: choices(view),
    next: view.result ? fill("next_deal") : "",
  };
  if (view.ruleset.kittySize) {
    const { ruleset: { kittySize: size, blindBury: blind }, kitty, buried, buriedCount: count } = view;
    contents.kitty = fill("kitty", { size, blind, cards: kitty.join(" "), buried: buried.join(" "), count });
  }
  edges.forEach((edge, seat) => {
    const card = played.get(seat);
    contents[`seat-${edge}`] = plate(view, seat, bids[seat]);
    contents[`tally-${edge}`] = tally(view, seat);
    if (view.ruleset.openHand) contents[`open-${edge}`] = openHand(view, seat);
    contents[`played-${edge}`] = card ? fillCard("played_card", card) : "";
  });
  /** @type {Scene["data"]} */
  const data = { version, phase: over ? "over" : view.phase, turn: version, seat: MY_SEAT };
  if (onTable) Object.assign(data, { led: edges[onTable.leader], best: edges[onTable.winner(trump)] });
  if (onTable?.cards.length === edges.length) data.taker = data.best;
  if (chooser !== null) data.active = edges[chooser];
  if (view.openSeat !== null) Object.assign(data, { open: edges[view.openSeat], "to-play": edges[Number(view.toAct)] });
  if (chooser === MY_SEAT) data.mine = limits(view);
  return { data, contents };
}

/** In seconds: how long a step's finished trick or taken kitty stays on show. @param {Match} before @param {Match} after */
export function pauseAfter({ deal: before }, { deal }) {
  if (deal.tricks.length && !deal.trick.cards.length) return chosenPace().trick;
  return deal.kittyTaken && !before.kittyTaken ? chosenPace().kitty : 0;
}

/** Where each seat is drawn. @param {View["ruleset"]} ruleset */
function edgesOf({ seats, clockwise }) {
  const others = seats === 3 ? ["left", "right"] : ["left", "top", "right"];
  return ["bottom", ...(clockwise ? others : others.reverse())];
}

/** @param {View} view */
export function dealSummary({ ruleset, dealNumber: number, length }) {
  let piece = number <= length ? "deal_of" : "deal_extra";
  if (ruleset.lengthOption === "target") piece = "deal_to_target";
  return fill(piece, { number, length });
}

/** Null for a pass, undefined for none. @param {View["calls"]} calls @param {number} seat */
const lastCall = (calls, seat) => calls.filter((call) => call.seat === seat).pop()?.bid;

/** @param {View} view @param {number} seat @param {number?} bid What binds the seat's side. */
function plate({ dealer, declarer, totals, phase, calls, ruleset }, seat, bid) {
  const call = lastCall(calls, seat);
  return fill("plate", {
    seat,
    side: sideOf(ruleset, seat)[0],
    safe: phase === "bid" ? "" : safeRange(ruleset, bid),
    avatar: avatar(seat),
    name: pieces.names[seat],
    call: phase === "bid" || call === undefined ? "" : (call ?? PASS),
    bid: phase === "bid" ? "" : (bid ?? ""),
    tag: seat === MY_SEAT ? "" : pieces.botTag,
    badges: (seat === dealer ? fill("badge_dealer") : "") + (seat === declarer ? fill("badge_declarer") : ""),
    total: totals[seat],
  });
}

/** @param {View} view @param {number} seat */
function tally({ phase, calls, declarer, contract, ruleset, taken }, seat) {
  if (phase === "play" || phase === "scored") {
    return fill("tally_tricks", { tricks: sideTricks(ruleset, taken, seat), won: taken[seat] });
  }
  const call = seat === declarer ? contract : lastCall(calls, seat);
  return call === undefined ? "" : fill(call === null ? "tally_passed" : "tally_bid", { word: bidWord("bid_word", ruleset), bid: call });
}
