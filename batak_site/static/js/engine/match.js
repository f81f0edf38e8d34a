// A match: deals, totals, when it ends, and what a seat may see of it.

import { seatAfter } from "./cards.js";
import { Deal } from "./deal.js";

export class Match {
  /** @param {number} length @param {Deal} deal @param {import("./deal.js").DealResult[]} results */
  constructor(length, deal, results = []) {
    this.length = length;
    this.deal = deal;
    this.results = results;
    this.ruleset = deal.ruleset;
    this.dealNumber = results.length + (deal.result ? 0 : 1);
    this.totals = deal.taken.map((_, at) => results.reduce((sum, r) => sum + r.scores[at], 0));
    const highest = Math.max(...this.totals);
    const leader = this.totals.indexOf(highest);
    const progress = this.ruleset.lengthOption === "target" ? highest : results.length;
    // A shared lead wins nothing.
    const over = deal.result && progress >= length && leader === this.totals.lastIndexOf(highest);
    this.winner = over ? leader : null;
  }

  /**
   * @param {Deal["ruleset"]} ruleset @param {number} length
   * @param {number} dealer @param {string[][]} hands
   */
  static start(ruleset, length, dealer, hands) {
    return new Match(length, new Deal(ruleset, dealer, hands));
  }

  /** Throws IllegalMoveError. @param {string} move */
  apply(move) {
    const deal = this.deal.apply(move);
    return new Match(this.length, deal, this.results.concat(deal.result ?? []));
  }

  /** @param {string[][]} hands */
  nextDeal(hands) {
    if (!this.deal.result || this.winner !== null) throw new Error("no deal is due");
    const deal = new Deal(this.ruleset, seatAfter(this.deal.dealer), hands);
    return new Match(this.length, deal, this.results);
  }
}

/** Equal totals share the better place: 1, 2, 2, 4. @param {number[]} totals */
export const placesOf = (totals) => totals.map((own) => 1 + totals.filter((t) => t > own).length);

/** @typedef {ReturnType<typeof perspective>} Perspective */

/** @param {Match} match @param {number} seat */
export function perspective({ deal, ...standing }, seat) {
  const { hands, ...open } = deal;
  const legal = seat === deal.toAct ? deal.legal() : [];
  return { ...standing, ...open, seat, hand: hands[seat], legal };
}
