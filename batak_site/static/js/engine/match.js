// A match: deals, totals, when it ends, and what a seat may see of it.

import { Deal } from "./deal.js";
import { seatAfter } from "./ruleset.js";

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
    // Of each seat's side. Equal totals share the better place: 1, 2, 2, 4.
    this.places = totals.map((own) => 1 + sides.filter(([seat]) => totals[seat] > own).length);
    const leading = sides.filter(([seat]) => this.places[seat] === 1);
    const progress = lengthOption === "target" ? Math.max(...totals) : results.length;
    // The seats of the side that has won. A shared lead wins nothing.
    this.winners = deal.result && progress >= length && leading.length === 1 ? leading[0] : [];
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
  const { hands, ...shown } = deal, { chooser, openSeat } = deal;
  const legal = seat === deal.toAct || seat === chooser ? deal.legal() : [];
  const openHand = openSeat === null ? [] : hands[openSeat];
  return { ...standing, ...shown, chooser, openSeat, openHand, seat, hand: hands[seat], legal };
}
