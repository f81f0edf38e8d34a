// One deal, from the first bid to its score. A move gives a new deal.

import { checkCall, declaration, legalCalls, nextBidder } from "./bidding.js";
import { DECK, HAND_SIZE, SEATS, SUITS, seatAfter } from "./cards.js";
import { IllegalMoveError } from "./errors.js";
import { Trick, duties } from "./tricks.js";

/**
 * @import {Call, Ruleset} from "./bidding.js"
 * @typedef {{declarer: number, contract: number, trump: string, bids: (number | null)[],
 *   tricks: number[], scores: number[]}} DealResult
 */

/** @param {Ruleset} ruleset @param {number?} bid @param {number} tricks @param {number} contract */
export function score({ pointsPerBidTrick, pointsPerExtraTrick }, bid, tricks, contract) {
  if (bid === null) return tricks ? pointsPerExtraTrick * tricks : -pointsPerBidTrick * contract;
  if (tricks < bid) return -pointsPerBidTrick * bid;
  return pointsPerBidTrick * bid + pointsPerExtraTrick * (tricks - bid);
}

export class Deal {
  /** @type {"bid" | "trump" | "play" | "scored"} */ phase = "bid";
  /** @type {number?} */ toAct;
  /** @type {string[]} */ moves = [];
  /** @type {Call[]} */ calls = [];
  /** @type {number?} */ declarer = null;
  /** @type {number?} */ contract = null;
  /** @type {string?} */ trump = null;
  trumpPlayed = false;
  trick = new Trick(0);
  /** @type {Trick[]} */ tricks = [];
  /** @type {number[]} */ taken = Array(SEATS).fill(0);
  /** @type {DealResult?} */ result = null;

  /** @param {Ruleset} ruleset @param {number} dealer @param {string[][]} hands */
  constructor(ruleset, dealer, hands) {
    this.ruleset = ruleset;
    this.dealer = dealer;
    this.hands = hands;
    this.toAct = seatAfter(dealer);
  }

  legal() {
    if (this.toAct === null) return [];
    if (this.phase === "bid") return legalCalls(this.ruleset, this.calls);
    if (!this.trump) return SUITS;
    const hand = this.hands[this.toAct];
    const binding = duties(this.ruleset, hand, this.trick, this.trump, this.trumpPlayed);
    return binding.pop()?.cards ?? hand;
  }

  /** Throws IllegalMoveError. @param {string} move @returns {Deal} */
  apply(move) {
    const { toAct: seat, trump } = this;
    if (seat === null) throw new IllegalMoveError("DEAL_OVER");
    const next = Object.assign(new Deal(this.ruleset, this.dealer, this.hands), this);
    next.moves = [...this.moves, move];
    if (this.phase === "bid") next.#call(seat, move);
    else if (trump) next.#play(seat, trump, move);
    else if (!SUITS.includes(move)) throw new IllegalMoveError("TRUMP_EXPECTED");
    else Object.assign(next, { phase: "play", trump: move, trick: new Trick(seat) });
    return next;
  }

  /** @param {number} seat @param {string} move */
  #call(seat, move) {
    this.calls = [...this.calls, { seat, bid: checkCall(this.ruleset, this.calls, move) }];
    this.toAct = nextBidder(this.ruleset, this.calls);
    if (this.toAct !== null) return;
    Object.assign(this, declaration(this));
    this.phase = "trump";
    this.toAct = this.declarer;
  }

  /** @param {number} seat @param {string} trump @param {string} card */
  #play(seat, trump, card) {
    const hand = this.hands[seat];
    if (!DECK.includes(card)) throw new IllegalMoveError("CARD_EXPECTED");
    if (!hand.includes(card)) throw new IllegalMoveError("NOT_HELD");
    for (const duty of duties(this.ruleset, hand, this.trick, trump, this.trumpPlayed)) {
      if (!duty.cards.includes(card)) throw new IllegalMoveError(duty.reason, duty.about);
    }
    this.hands = this.hands.map((held) => held.filter((other) => other !== card));
    this.trick = new Trick(this.trick.leader, [...this.trick.cards, card]);
    this.trumpPlayed ||= card[0] === trump;
    this.toAct = seatAfter(seat);
    if (this.trick.cards.length < SEATS) return;
    const winner = (this.toAct = this.trick.winner(trump));
    this.tricks = [...this.tricks, this.trick];
    this.trick = new Trick(winner);
    this.taken = this.taken.map((count, at) => count + Number(at === winner));
    if (this.tricks.length === HAND_SIZE) this.#score(trump);
  }

  /** @param {string} trump */
  #score(trump) {
    const { ruleset, calls, taken: tricks } = this;
    const { declarer, contract } = declaration(this);
    const binding = ruleset.auction ? [{ seat: declarer, bid: contract }] : calls;
    const bids = tricks.map((_, at) => binding.find(({ seat }) => seat === at)?.bid ?? null);
    const scores = bids.map((bid, at) => score(ruleset, bid, tricks[at], contract));
    this.result = { declarer, contract, trump, bids, tricks, scores };
    this.phase = "scored";
    this.toAct = null;
  }
}
