// Card counting: all that the cards played so far tell anyone at the table.

import { SUITS } from "./cards.js";
import { WHOLE_SUIT, bitOf } from "./holdings.js";

export class Count {
  unplayed = SUITS.map(() => WHOLE_SUIT);
  // By seat and suit, the ranks that the seat's play has not ruled out.
  possible = SUITS.map(() => [...this.unplayed]);
  onTable = 0;
  led = 0;
  best = { suit: 0, bit: 0, seat: 0 };

  /** @param {import("./match.js").Perspective} view */
  constructor(view) {
    const { mustBeat, mustTrump, breakTrump } = view.ruleset.duties;
    this.strict = mustBeat && mustTrump;
    this.breakTrump = breakTrump;
    this.seats = view.ruleset.seats;
    this.seat = view.seat;
    this.declarer = Number(view.declarer);
    this.trump = SUITS.indexOf(String(view.trump));
    for (const [seat, card] of [...view.tricks, view.trick].flatMap((trick) => trick.plays())) {
      this.#note(seat, SUITS.indexOf(card[0]), bitOf(card));
    }
  }

  trumpBarred() {
    return this.breakTrump && this.unplayed[this.trump] === WHOLE_SUIT;
  }

  /** @param {number} suit @param {number} bit */
  beats(suit, bit) {
    return !this.onTable || (suit === this.best.suit ? bit > this.best.bit : suit === this.trump);
  }

  /** @param {number} seat @param {number} suit @param {number} bit */
  #note(seat, suit, bit) {
    const { strict, trump, best } = this, possible = this.possible[seat];
    if (!this.onTable) {
      this.led = suit;
      if (suit === trump && this.trumpBarred()) possible.fill(0, 0, suit).fill(0, suit + 1);
    } else if (suit !== this.led) {
      possible[this.led] = 0;
      if (strict && suit !== trump) possible[trump] = 0;
    }
    if (this.beats(suit, bit)) this.best = { suit, bit, seat };
    else if (strict && suit === best.suit) possible[suit] &= best.bit - 1;
    this.unplayed[suit] -= bit;
    this.onTable = (this.onTable + 1) % this.seats;
  }
}
