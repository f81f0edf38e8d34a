// Who bids, what they may bid, and who declares.

import { range } from "./cards.js";
import { seatAfter, sideOf } from "./ruleset.js";

/**
 * @import {Ruleset} from "./ruleset.js"
 * @typedef {{seat: number, bid: number?}} Call A null bid is a pass.
 */

export const PASS = "pass";

/** Among equal bids the earliest stands. @param {Call[]} calls */
export function highestCall(calls) {
  let highest = null;
  for (const { seat, bid } of calls) if (bid !== null && bid > (highest?.bid ?? -1)) highest = { seat, bid };
  return highest;
}

/** @param {Ruleset} ruleset @param {Call[]} calls */
function allowedBids({ bidding }, calls) {
  const highest = bidding.auction && highestCall(calls);
  return range(highest ? highest.bid + 1 : bidding.lowestBid, bidding.highestBid + 1).map(String);
}

/** @param {Ruleset} ruleset @param {Call[]} calls */
export const legalCalls = (ruleset, calls) =>
  [...(ruleset.bidding.auction ? [PASS] : []), ...allowedBids(ruleset, calls)];

/** Null when the bidding is over. @param {Ruleset} ruleset @param {Call[]} calls */
export function nextBidder(ruleset, calls) {
  const { seats, bidding: { auction } } = ruleset;
  const finished = calls.filter(({ bid }) => !auction || bid === null).map(({ seat }) => seat);
  const unbeatable = finished.length === seats - 1 || !allowedBids(ruleset, calls).length;
  if (auction && highestCall(calls) && unbeatable) return null;
  const following = range(1, seats).map((steps) => seatAfter(ruleset, calls[calls.length - 1].seat, steps));
  return following.find((seat) => !finished.includes(seat)) ?? null;
}

/** @param {{ruleset: Ruleset, dealer: number, calls: Call[]}} deal */
export function declaration({ ruleset, dealer, calls }) {
  const forced = ruleset.bidding.allPass === "dealer" ? dealer : seatAfter(ruleset, dealer);
  const { seat, bid } = highestCall(calls) ?? { seat: forced, bid: ruleset.bidding.forcedContract };
  return { declarer: seat, contract: bid };
}

/**
 * The bid that each seat's side is scored against; null for one that only defends.
 * @param {{ruleset: Ruleset, calls: Call[], declarer: number?, contract: number?}} deal
 */
export const bindingBids = ({ ruleset, calls, declarer, contract }) =>
  range(0, ruleset.seats).map((at) => {
    const side = sideOf(ruleset, at);
    if (ruleset.bidding.auction) return side.includes(Number(declarer)) ? contract : null;
    return calls.reduce((sum, { seat, bid }) => sum + (side.includes(seat) ? Number(bid) : 0), 0);
  });
