// One deal, from the first bid to its score. A move gives a new deal.

import { PASS, bindingBids, declaration, legalCalls, nextBidder } from "./bidding.js";
import { SUITS, sortHand, undealt } from "./cards.js";
import { seatAfter, sideOf } from "./ruleset.js";
import { score } from "./scoring.js";
import { Trick, duties } from "./tricks.js";

/**
 * @import {Call} from "./bidding.js"
 * @import {Phase, Ruleset} from "./ruleset.js"
 * @import {DealResult} from "./scoring.js"
 */

export class Deal {
  /** @type {Phase} */ phase = "bid";
  /** @type {number?} */ toAct;
  /** @type {string[]} */ moves = [];
  /** @type {Call[]} */ calls = [];
  /** @type {number?} */ declarer = null;
  /** @type {number?} */ contract = null;
  trumpPlayed = false;
  /** @type {Trick[]} */ tricks = [];
  /** @type {DealResult?} */ result = null;
  /** @type {string[]} */ buried = [];

  /** @param {Ruleset} ruleset @param {number} dealer @param {string[][]} hands */
  constructor(ruleset, dealer, hands, kitty = ruleset.kittySize ? undealt(hands) : []) {
    this.ruleset = ruleset;
    this.dealer = dealer;
    this.hands = hands;
    this.kitty = kitty;
    this.toAct = seatAfter(ruleset, dealer);
    this.trump = ruleset.fixedTrump;
    this.trick = new Trick(0, [], ruleset.seats);
    this.taken = hands.map(() => 0);
  }

  /** From then on, everyone knows its cards. */
  get kittyTaken() {
    return this.phase === "bury" ? !this.ruleset.blindBury : this.buried.length > 0;
  }

  /** The seat whose cards everyone sees. */
  get openSeat() {
    const { ruleset, phase, declarer } = this;
    if (!ruleset.openHand || phase !== "play" || declarer === null) return null;
    return sideOf(ruleset, declarer).find((seat) => seat !== declarer) ?? null;
  }

  /** The seat that chooses the move of the seat to act. */
  get chooser() {
    return this.toAct !== null && this.toAct === this.openSeat ? this.declarer : this.toAct;
  }

  legal() {
    if (this.toAct === null) return [];
    if (this.phase === "bid") return legalCalls(this.ruleset, this.calls);
    if (!this.trump) return SUITS;
    const hand = this.hands[this.toAct];
    if (this.phase === "bury") return hand;
    const binding = duties(this.ruleset, hand, this.trick, this.trump, this.trumpPlayed);
    return binding.pop()?.cards ?? hand;
  }

  /** Throws unless it is legal. @param {string} move @returns {Deal} */
  apply(move) {
    const { toAct: seat, trump } = this;
    if (seat === null || !this.legal().includes(move)) throw new Error(`${move} is illegal`);
    const next = Object.assign(new Deal(this.ruleset, this.dealer, this.hands, this.kitty), this);
    next.moves = [...this.moves, move];
    if (this.phase === "bid") next.#call(seat, move);
    else if (this.phase === "bury") next.#bury(move);
    else if (trump) next.#play(seat, trump, move);
    else Object.assign(next, { trump: move }).#nextPhase();
    if (next.kittyTaken && !this.kittyTaken) {
      next.hands = next.hands.map((held, at) => (at === next.declarer ? sortHand([...held, ...this.kitty]) : held));
    }
    return next;
  }

  /** @param {number} seat @param {string} move */
  #call(seat, move) {
    this.calls = [...this.calls, { seat, bid: move === PASS ? null : Number(move) }];
    this.toAct = nextBidder(this.ruleset, this.calls);
    if (this.toAct !== null) return;
    if (this.ruleset.hasDeclarer) Object.assign(this, declaration(this));
    this.#nextPhase();
  }

  /** After the bidding, the declarer acts in each phase that comes before the play. */
  #nextPhase() {
    const { phases, firstLead, seats } = this.ruleset, firstBidder = seatAfter(this.ruleset, this.dealer);
    this.phase = phases[phases.indexOf(this.phase) + 1];
    this.toAct = this.declarer ?? firstBidder;
    if (this.phase !== "play") return;
    if (firstLead === "first_bidder") this.toAct = firstBidder;
    this.trick = new Trick(this.toAct, [], seats);
  }

  /** @param {string} card */
  #giveUp(card) {
    this.hands = this.hands.map((held) => held.filter((other) => other !== card));
  }

  /** @param {string} card */
  #bury(card) {
    this.#giveUp(card);
    this.buried = [...this.buried, card];
    if (this.buried.length === this.ruleset.kittySize) this.#nextPhase();
  }

  /** @param {number} seat @param {string} trump @param {string} card */
  #play(seat, trump, card) {
    const { seats, handSize } = this.ruleset;
    this.#giveUp(card);
    this.trick = new Trick(this.trick.leader, [...this.trick.cards, card], seats);
    this.trumpPlayed ||= card[0] === trump;
    this.toAct = seatAfter(this.ruleset, seat);
    if (this.trick.cards.length < seats) return;
    const winner = (this.toAct = this.trick.winner(trump));
    this.tricks = [...this.tricks, this.trick];
    this.trick = new Trick(winner, [], seats);
    this.taken = this.taken.map((count, at) => count + Number(at === winner));
    if (this.tricks.length === handSize) this.#score(trump);
  }

  /** @param {string} trump */
  #score(trump) {
    const { ruleset, declarer, contract, taken: tricks } = this;
    const played = { declarer, contract, trump, bids: bindingBids(this), tricks };
    this.result = { ...played, scores: tricks.map((_, seat) => score(ruleset, played, seat)) };
    this.phase = "scored";
    this.toAct = null;
  }
}
