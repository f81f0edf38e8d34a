// The cards worth a thought, and their traits, as in sight.py and cards.py of tables/bots/learned.
// Seats are counted on from the seat to act, and the trump is suit 0.

import { bindingBids } from "./bidding.js";
import { SUITS, range } from "./cards.js";
import { Count } from "./count.js";
import { SIZE, TOP, heightOf, holdingsOf, sum, trumpFirst } from "./holdings.js";
import { safeTricks, sideTricks } from "./scoring.js";

const { min, max } = Math;
/** @param {number[]} masks */
const union = (masks) => masks.reduce((all, mask) => all | mask, 0);

/** @param {import("./match.js").Perspective} view @param {number[]} seats */
export function cardOptions(view, seats) {
  const { ruleset, declarer } = view, { scoring } = ruleset, count = new Count(view), { onTable } = count;
  const suits = trumpFirst(count.trump), each = range(0, 4), others = seats.slice(1);
  const [own, open, kitty, buried, legal] = [view.hand, view.openHand, view.kitty, view.buried, view.legal].map(
    (cards) => suits.map((suit) => holdingsOf(cards)[suit]));
  const possible = seats.map((seat) => suits.map((suit) =>
    seat === view.seat || seat === view.openSeat ? 0 : count.possible[seat][suit]));
  const unplayed = each.map((s) => count.unplayed[suits[s]] & ~buried[s]);
  const [hand, ...shown] = seats.map((seat, at) =>
    seat === view.seat ? own : seat === view.openSeat ? open
      : each.map((s) => (seat === declarer ? unplayed[s] & kitty[s] & possible[at][s] : 0)));
  const unseen = each.map((s) => unplayed[s] & ~union([hand, kitty, ...shown].map((cards) => cards[s])));
  const maybe = possible.slice(1).map((ranks) => each.map((s) => ranks[s] & unseen[s]));
  const out = each.map((s) => union([...maybe, ...shown].map((cards) => cards[s])));
  const best = { ...count.best, suit: suits.indexOf(count.best.suit) };
  const hurts = scoring.overLimit || scoring.zeroBidPoints, partners = ruleset.sides.length < seats.length;
  const last = onTable === others.length, tricks = [...view.tricks, view.trick];
  const lastLed = seats.map((seat) => tricks.filter((t) => t.leader === seat && t.cards.length).pop()?.cards[0][0]);

  /** For each other seat, the chance that it has none of these. @param {number} s @param {number} cards */
  const lack = (s, cards) => others.map((_, at) => {
    const sole = ruleset.kittySize && seats[0] !== declarer ? 0.25 : 0;
    let chance = +!(shown[at][s] & cards);
    for (let left = maybe[at][s] & cards; left; left -= TOP[left]) {
      chance *= [sole, 0.48, 0.64][maybe.filter((ranks) => ranks[s] & TOP[left]).length - 1];
    }
    return chance;
  });
  const voids = each.map((s) => lack(s, -1)), lengths = hand.map((cards) => SIZE[cards]), plain = [1, 2, 3];
  const tops = each.map((s) => {
    let left = hand[s] | out[s];
    return each.map(() => left - (left -= TOP[left]));
  });
  /** @type {(cards: number, s: number) => boolean[]} */
  const amongTop = (cards, s) => tops[s].slice(0, 3).map((top) => !!(top & cards));
  /** @type {(cards: number, rest: number) => number} */
  const over = (cards, rest) => SIZE[cards & ~max(2 * TOP[rest] - 1, 0)];
  /** @type {(cards: number, rest: number) => number} */
  const under = (cards, rest) => SIZE[cards & ((rest & -rest) - 1)];
  const cashing = each.map((s) => over(hand[s] | shown[1][s], out[s] & ~shown[1][s]));

  const held = bindingBids(view), sides = seats.slice(0, ruleset.sides.length);
  const bids = sides.map((seat) => held[seat]), taken = sides.map((seat) => sideTricks(ruleset, view.taken, seat));
  const needs = bids.map((bid, at) => (bid ?? scoring.defendersNeed) - taken[at]);
  const room = bids.map((bid, at) => safeTricks(ruleset, bid ?? 0)[1] - taken[at]);
  const whole = [
    sum(lengths), lengths[0], !hand[0], SIZE[out[0]], amongTop(hand[0], 0),
    range(0, 3).map((n) => plain.filter((s) => tops[s][n] & hand[s] && lengths[s] > n).length),
    min(...lengths.slice(1)), max(...lengths.slice(1)),
    [over, under].map((beyond) => sum(plain.map((s) => beyond(hand[s], out[s])))),
    voids[0], count.trumpBarred(),
    partners ? [shown.map((cards) => !!union(cards)), shown.map(([trumps]) => SIZE[trumps]),
      shown.map(([trumps]) => !!(trumps & tops[0][0])), cashing[0], sum(cashing.slice(1))] : [],
    needs.map((need) => max(need, 0)), needs.map((need) => need > 0),
    ruleset.hasDeclarer ? seats.map((seat) => seat === declarer) : [],
    hurts ? [room.map((n) => min(max(n, -1), 5)), room.map((n) => !n), room.map((n) => n < 0),
      room.map((n, at) => !n && !bids[at]), bids[0]] : [],
  ];

  /** @param {number} s @param {number} bit */
  const traitsOf = (s, bit) => {
    const ahead = count.beats(suits[s], bit), led = onTable ? suits.indexOf(count.led) : s;
    const top = ahead ? { suit: s, bit } : best, kept = hand[s] - bit, higher = SIZE[out[s] & -bit];
    const waiting = others.map((_, at) => +(at < others.length - onTable));
    const ruffs = voids[led].map((none, at) => none * (1 - voids[0][at]) * +(led > 0) * waiting[at]);
    const overtakes = lack(top.suit, -2 * top.bit).map((none, at) =>
      waiting[at] * (top.suit === led ? min(1 - none + ruffs[at], 1) : voids[led][at] * (1 - none)));
    return [
      whole, !onTable, last, onTable, s === led, ahead, overtakes.reduce((wins, risk) => wins * (1 - risk), +ahead),
      overtakes, ruffs, others.map((seat) => onTable > 0 && seat === best.seat),
      !s, heightOf(bit), !higher, min(higher, 5), min(under(out[s], bit), 5), SIZE[out[s]], SIZE[kept],
      !kept, kept > bit, !!(kept & (bit - 1)),
      [TOP[kept], TOP[kept - TOP[kept]]].map((card) => min(SIZE[out[s] & -card], 4)), min(under(out[s], kept), 4),
      tops[s].map((card) => !!(card & kept)), voids[s], lastLed.map((suit) => suit === SUITS[suits[s]]),
      partners || ruleset.kittySize ? [shown.map((cards) => SIZE[cards[s]]), shown.map((cards) => amongTop(cards[s], s))] : [],
      partners ? cashing[s] : [],
    ];
  };

  return each.flatMap((s) => {
    const bits = [legal[s] & -legal[s]], rest = union([unseen, ...shown].map((cards) => cards[s]));
    const threats = union(others.slice(onTable).map((_, at) => shown[at][s] | maybe[at][s])) & -bits[0];
    for (let left = legal[s], runs = 0; left && runs < 2; runs++) {
      const run = left & -TOP[rest & (TOP[left] - 1)], foot = run & -run;
      if (foot > bits[0] && (hurts || (threats & (foot - 1) && count.beats(suits[s], foot)))) bits.push(foot);
      left -= run;
    }
    const returns = partners && !onTable && bids[0] === null && lastLed[sides.length] === SUITS[suits[s]];
    return bits.filter(Boolean).map((bit) => ({ suit: suits[s], bit, returns, traits: traitsOf(s, bit) }));
  });
}
