// Who bids, what they may bid, and who declares.

import { SEATS, range, seatAfter } from "./cards.js";
import { IllegalMoveError } from "./errors.js";

/**
 * @typedef {{key: string, auction: boolean, lowestBid: number, highestBid: number,
 *   forcedContract: number, strictPlay: boolean, pointsPerBidTrick: number,
 *   pointsPerExtraTrick: number, lengthOption: string, defaultLength: number,
 *   longestLength: number, clockwise: boolean}} Ruleset
 * @typedef {{seat: number, bid: number?}} Call A null bid is a pass.
 */

export const PASS = "pass";

/** Among equal bids the earliest stands. @param {Call[]} calls */
export function highestCall(calls) {
  let highest = null;
  for (const { seat, bid } of calls) if (bid && bid > (highest?.bid ?? 0)) highest = { seat, bid };
  return highest;
}

/** @param {Ruleset} ruleset @param {Call[]} calls */
export function legalCalls(ruleset, calls) {
  const highest = ruleset.auction && highestCall(calls);
  const bids = range(highest ? highest.bid + 1 : ruleset.lowestBid, ruleset.highestBid + 1);
  return [...(ruleset.auction ? [PASS] : []), ...bids.map(String)];
}

/** @param {Ruleset} ruleset @param {Call[]} calls @param {string} move */
export function checkCall(ruleset, calls, move) {
  const legal = legalCalls(ruleset, calls);
  if (legal.includes(move)) return move === PASS ? null : Number(move);
  if (move === PASS) throw new IllegalMoveError("NO_PASSING");
  if (!/^-?\d+$/.test(move)) throw new IllegalMoveError("BID_EXPECTED");
  throw Number(move) > ruleset.highestBid
    ? new IllegalMoveError("BID_TOO_HIGH", String(ruleset.highestBid))
    : new IllegalMoveError("BID_TOO_LOW", legal[ruleset.auction ? 1 : 0]);
}

/** Null when the bidding is over. @param {Ruleset} ruleset @param {Call[]} calls */
export function nextBidder({ auction, highestBid }, calls) {
  const finished = calls.filter(({ bid }) => !auction || !bid).map(({ seat }) => seat);
  const highest = auction && highestCall(calls);
  if (highest && (finished.length === SEATS - 1 || highest.bid === highestBid)) return null;
  const following = range(1, SEATS).map((steps) => seatAfter(calls[calls.length - 1].seat, steps));
  return following.find((seat) => !finished.includes(seat)) ?? null;
}

/** @param {{ruleset: Ruleset, dealer: number, calls: Call[]}} deal */
export function declaration({ ruleset, dealer, calls }) {
  const { seat, bid } = highestCall(calls) ?? { seat: dealer, bid: ruleset.forcedContract };
  return { declarer: seat, contract: bid };
}
