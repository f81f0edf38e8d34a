// An offline match together with its record. A step gives a new one.

import { Match } from "../engine/match.js";
import { readRecord, replay, writeRecord } from "../engine/record.js";
import { withOptions } from "../engine/ruleset.js";
import { commitmentTo, shuffledDeal } from "../engine/shuffle.js";
import { rulesets } from "./supplies.js";

/** @typedef {import("../engine/record.js").MatchRecord & {unburied?: number}} MatchRecord */

export const MY_SEAT = 0;

/** No bot chooses for another seat. @param {Match} match */
export const chooserIn = ({ deal }) => (deal.chooser === MY_SEAT ? MY_SEAT : deal.toAct);

export class Game {
  /** @param {MatchRecord} record @param {Match} match */
  constructor(record, match) {
    if (!record.shuffle) throw new Error("without a seed there is no next deal");
    this.record = record;
    this.match = match;
    this.shuffle = record.shuffle;
    this.variant = record.ruleset.key;
    this.over = match.winners.length > 0;
    this.chooser = chooserIn(match);
    // Burying a card and taking it back are two steps that leave no move.
    this.version = record.deals.reduce((steps, { moves }) => steps + 1 + moves.length, 2 * (record.unburied ?? 0));
  }

  /** @param {string} variant @param {Record<string, unknown>} options As in a record. */
  static start(variant, options) {
    const { ruleset, length } = withOptions(rulesets[variant], options);
    const bytes = crypto.getRandomValues(new Uint8Array(32));
    const seed = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    // The salt of a table at which no seat gave a nonce.
    const salt = ",".repeat(ruleset.seats - 1);
    const shuffle = { commitment: commitmentTo(seed), seed, salt };
    const deal = { ...shuffledDeal(ruleset, shuffle, 1), moves: [] };
    const match = Match.start(ruleset, length, deal.dealer, deal.hands);
    return new Game({ ruleset, length, shuffle, deals: [deal] }, match);
  }

  /** Throws unless the text is a sound record with its seed. @param {string} text */
  static read(text) {
    const data = JSON.parse(text), record = readRecord(data, rulesets);
    return new Game({ ...record, unburied: data.unburied >>> 0 }, replay(record));
  }

  /** The length and the house rules. */
  get options() {
    return writeRecord(this.record).options;
  }

  write() {
    const players = this.match.totals.map((_, seat) =>
      ({ name: null, bot: seat === MY_SEAT ? null : "steady" }));
    return JSON.stringify({ ...writeRecord(this.record), players, unburied: this.record.unburied || undefined });
  }

  /** @param {string} move */
  after(move) {
    const match = this.match.apply(move);
    return new Game(this.#withMoves(match.deal.moves), match);
  }

  /** @param {string} card */
  unbury(card) {
    const record = this.#withMoves(this.match.deal.moves.filter((move) => move !== card));
    return new Game({ ...record, unburied: (record.unburied ?? 0) + 1 }, replay(record));
  }

  /** @param {string[]} moves Of the last deal. */
  #withMoves(moves) {
    const deals = [...this.record.deals];
    deals.push({ ...deals.splice(-1)[0], moves });
    return { ...this.record, deals };
  }

  nextDeal() {
    const deal = { ...shuffledDeal(this.match.ruleset, this.shuffle, this.match.dealNumber + 1), moves: [] };
    return new Game({ ...this.record, deals: [...this.record.deals, deal] }, this.match.nextDeal(deal.hands));
  }
}
