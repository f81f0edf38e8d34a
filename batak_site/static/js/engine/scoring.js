// What a finished deal is worth.

import { sideOf } from "./ruleset.js";

/**
 * @import {Ruleset} from "./ruleset.js"
 * @typedef {{declarer: number?, contract: number?, trump: string, bids: (number | null)[],
 *   tricks: number[], scores: number[]}} DealResult
 */

/** @param {number} pointsEach @param {number} tricks */
const term = (pointsEach, tricks) => ({ pointsEach, tricks });

/** The tricks of a seat and its partners. @param {Ruleset} ruleset @param {number[]} taken @param {number} seat */
export const sideTricks = (ruleset, taken, seat) =>
  sideOf(ruleset, seat).reduce((sum, partner) => sum + taken[partner], 0);

/** The fewest and the most tricks that make a bid. @param {Ruleset} ruleset @param {number} bid */
export function safeTricks({ handSize, scoring: { overLimit, zeroBidPoints } }, bid) {
  if (!bid && zeroBidPoints) return [0, 0];
  return [bid, overLimit ? Math.min(bid + overLimit - 1, handSize) : handSize];
}

/**
 * What the score of a seat's side adds up from.
 * @param {Ruleset} ruleset @param {Omit<DealResult, "scores">} result @param {number} seat
 */
export function termsOf(ruleset, result, seat) {
  const { pointsPerBidTrick: perBid, pointsPerExtraTrick: perExtra, defendersNeed, zeroBidPoints } = ruleset.scoring;
  const bid = result.bids[seat], tricks = sideTricks(ruleset, result.tricks, seat);
  if (bid === null) {
    if (tricks < defendersNeed) return [term(-perBid, result.contract ?? 0)];
    return [term(perExtra, tricks)];
  }
  const [fewest, most] = safeTricks(ruleset, bid), safe = fewest <= tricks && tricks <= most;
  if (!bid && zeroBidPoints) return [term(safe ? zeroBidPoints : -zeroBidPoints, 1)];
  if (!safe) return [term(-perBid, bid)];
  const made = term(perBid, bid);
  return tricks > bid ? [made, term(perExtra, tricks - bid)] : [made];
}

/** @type {(...of: Parameters<typeof termsOf>) => number} */
export const score = (...of) => termsOf(...of).reduce((sum, each) => sum + each.pointsEach * each.tricks, 0);
