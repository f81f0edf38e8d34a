// A match: deals, totals, when it ends, and what a seat may see of it.

import { Deal } from "./deal.js";
import { seatAfter, sideOf } from "./ruleset.js";
import { sideTricks } from "./scoring.js";

/**
 * The side that wins the match with this deal alone, or else none.
 * @param {Pick<Deal, "ruleset" | "declarer" | "contract" | "taken">} deal
 */
export function slamWinners({ ruleset, declarer, contract, taken }) {
  const { slamWins, handSize } = ruleset;
  if (!slamWins || declarer === null || contract !== handSize) return [];
  return sideTricks(ruleset, taken, declarer) === handSize ? sideOf(ruleset, declarer) : [];
}

export class Match {
  /** @param {number} length @param {Deal} deal @param {import("./scoring.js").DealResult[]} results */
  constructor(length, deal, results = []) {
    this.length = length;
    this.deal = deal;
    this.results = results;
    this.ruleset = deal.ruleset;
    this.dealNumber = results.length + (deal.result ? 0 : 1);
    const totals = (this.totals = deal.taken.map((_, at) => results.reduce((sum, r) => sum + r.scores[at], 0)));
    const { sides, lengthOption } = this.ruleset;
    const slam = slamWinners(deal), ranks = totals.map((total, seat) => (slam.includes(seat) ? Infinity : total));
    // Of each seat's side. Equal totals share the better place: 1, 2, 2, 4.
    this.places = ranks.map((own) => 1 + sides.filter(([seat]) => ranks[seat] > own).length);
    const leading = sides.filter(([seat]) => this.places[seat] === 1);
    const progress = lengthOption === "target" ? Math.max(...totals) : results.length;
    // The seats of the side that has won. A shared lead wins nothing.
    this.winners = deal.result && (slam.length || progress >= length) && leading.length === 1 ? leading[0] : [];
  }

  /**
   * @param {Deal["ruleset"]} ruleset @param {number} length
   * @param {number} dealer @param {string[][]} hands
   */
  static start(ruleset, length, dealer, hands) {
    return new Match(length, new Deal(ruleset, dealer, hands));
  }

  /** Throws unless it is legal. @param {string} move */
  apply(move) {
    const deal = this.deal.apply(move);
    return new Match(this.length, deal, this.results.concat(deal.result ?? []));
  }

  /** @param {string[][]} hands */
  nextDeal(hands) {
    if (!this.deal.result || this.winners.length) throw new Error("no deal is due");
    const deal = new Deal(this.ruleset, seatAfter(this.ruleset, this.deal.dealer), hands);
    return new Match(this.length, deal, this.results);
  }
}

/** @typedef {ReturnType<typeof perspective>} Perspective */

/** @param {Match} match @param {number} seat */
export function perspective({ deal, ...standing }, seat) {
  // The moves would give away the buried cards.
  const { hands, moves, ...shown } = deal, { chooser, openSeat } = deal;
  const legal = seat === deal.toAct || seat === chooser ? deal.legal() : [];
  const openHand = openSeat === null ? [] : hands[openSeat];
  const kitty = deal.kittyTaken ? deal.kitty : [], buriedCount = deal.buried.length;
  const buried = deal.result || seat === deal.declarer ? deal.buried : [];
  return { ...standing, ...shown, kitty, buried, buriedCount, chooser, openSeat, openHand, seat, hand: hands[seat], legal };
}
