// Which cards may be played to a trick, and who wins it.

import { ofSuit, rankOf, seatAfter, sortHand } from "./cards.js";

export class Trick {
  /** @param {number} leader @param {string[]} cards */
  constructor(leader, cards = []) {
    this.leader = leader;
    this.cards = cards;
  }

  /** @returns {[number, string][]} */
  plays() {
    return this.cards.map((card, turn) => [seatAfter(this.leader, turn), card]);
  }

  /** @param {string?} trump */
  bestCard(trump) {
    const cards = sortHand(this.cards);
    return ofSuit(cards, trump)[0] ?? ofSuit(cards, this.cards[0][0])[0];
  }

  /** @param {string?} trump */
  winner(trump) {
    return seatAfter(this.leader, this.cards.indexOf(this.bestCard(trump)));
  }
}

/**
 * The rules that bind this hand now, each narrower than the one before.
 * @param {import("./bidding.js").Ruleset} ruleset @param {string[]} hand @param {Trick} trick
 * @param {string} trump @param {boolean} trumpPlayed
 */
export function duties({ strictPlay }, hand, trick, trump, trumpPlayed) {
  if (!trick.cards.length) {
    const cards = hand.filter((card) => card[0] !== trump);
    const barred = strictPlay && !trumpPlayed && cards.length;
    return barred ? [{ cards, reason: "TRUMP_UNBROKEN", about: trump }] : [];
  }
  const led = trick.cards[0][0];
  let duty = { cards: ofSuit(hand, led), reason: "MUST_FOLLOW", about: led };
  if (strictPlay && !duty.cards.length) {
    duty = { cards: ofSuit(hand, trump), reason: "MUST_TRUMP", about: trump };
  }
  if (!duty.cards.length) return [];
  const best = trick.bestCard(trump);
  const cards = ofSuit(duty.cards, best[0]).filter((card) => rankOf(card) > rankOf(best));
  return strictPlay && cards.length ? [duty, { cards, reason: "MUST_BEAT", about: best }] : [duty];
}
