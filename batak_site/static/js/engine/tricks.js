// Which cards may be played to a trick, and who wins it.

import { ofSuit, rankOf, sortHand } from "./cards.js";
import { seatAfter } from "./ruleset.js";

export class Trick {
  /** @param {number} leader @param {string[]} cards @param {number} seats */
  constructor(leader, cards, seats) {
    this.leader = leader;
    this.cards = cards;
    this.seats = seats;
  }

  /** @returns {[number, string][]} */
  plays() {
    return this.cards.map((card, turn) => [seatAfter(this, this.leader, turn), card]);
  }

  /** @param {string?} trump */
  bestCard(trump) {
    const cards = sortHand(this.cards);
    return ofSuit(cards, trump)[0] ?? ofSuit(cards, this.cards[0][0])[0];
  }

  /** @param {string?} trump */
  winner(trump) {
    return seatAfter(this, this.leader, this.cards.indexOf(this.bestCard(trump)));
  }
}

/**
 * The rules that bind this hand now, each narrower than the one before.
 * @param {import("./ruleset.js").Ruleset} ruleset @param {string[]} hand @param {Trick} trick
 * @param {string} trump @param {boolean} trumpPlayed
 */
export function duties(ruleset, hand, trick, trump, trumpPlayed) {
  const { mustBeat, mustTrump, breakTrump } = ruleset.duties;
  if (!trick.cards.length) {
    const cards = hand.filter((card) => card[0] !== trump);
    const barred = breakTrump && !trumpPlayed && cards.length;
    return barred ? [{ cards, reason: "TRUMP_UNBROKEN", about: trump }] : [];
  }
  const led = trick.cards[0][0];
  let duty = { cards: ofSuit(hand, led), reason: "MUST_FOLLOW", about: led };
  if (mustTrump && !duty.cards.length) {
    duty = { cards: ofSuit(hand, trump), reason: "MUST_TRUMP", about: trump };
  }
  if (!duty.cards.length) return [];
  const best = trick.bestCard(trump);
  const cards = ofSuit(duty.cards, best[0]).filter((card) => rankOf(card) > rankOf(best));
  return mustBeat && cards.length ? [duty, { cards, reason: "MUST_BEAT", about: best }] : [duty];
}
