// Everything in which one game differs from another. tables/rules/ruleset.py explains each field.

/**
 * @typedef {"bid" | "trump" | "play" | "scored"} Phase
 * @typedef {{
 *   key: string, seats: number, handSize: number, sides: number[][], phases: Phase[],
 *   hasDeclarer: boolean, fixedTrump: string?, firstLead: string, openHand: boolean,
 *   bidding: {auction: boolean, lowestBid: number, highestBid: number, forcedContract: number,
 *     allPass: string},
 *   duties: {mustBeat: boolean, mustTrump: boolean, breakTrump: boolean},
 *   scoring: {pointsPerBidTrick: number, pointsPerExtraTrick: number, defendersNeed: number},
 *   lengthOption: string, defaultLength: number, longestLength: number, clockwise: boolean,
 * }} Ruleset
 */

/** @param {{seats: number}} table @param {number} seat */
export const seatAfter = ({ seats }, seat, steps = 1) => (seat + steps) % seats;

/** @param {Ruleset} ruleset @param {number} seat */
export const sideOf = ({ sides }, seat) => sides[seat % sides.length];
