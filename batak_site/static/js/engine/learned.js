// Steady in the newer games and under house rules. tables/bots/learned gives the reasons.

import { PASS, declaration, highestCall } from "./bidding.js";
import { SUITS, range } from "./cards.js";
import { SIZE, TOP, cardOf, heightOf, holdingsOf, sum, trumpFirst } from "./holdings.js";
import { seatAfter } from "./ruleset.js";
import { cardOptions } from "./sight.js";

/**
 * @import {Perspective} from "./match.js"
 * @typedef {Record<string, number[][][]>} Networks
 */

const { min, max, exp, sqrt } = Math;
const PARTS = 500, TIE = 1e-9, SHORTER_TRUMP = 2, RETURN = 7;
const LONG_SHOT = 0.2, OVER_PARTNER = 0.7, SLAM = 0.6, SWING = 6, PACE = 3, POINTS = 0.005, SLOWEST_PACE = 0.4, PATIENCE = 20;

/** @param {number[][][]} network @param {unknown[]} traits Nested lists of numbers and truths. */
const outputs = (network, traits) => network.reduce(
  (values, layer, depth) => layer.map(([bias, ...weights]) =>
    (bias + sum(weights.map((weight, at) => weight * (depth ? max(values[at], 0) : values[at])))) / PARTS),
  traits.flat(4).map(Number));

/** @type {<T>(options: T[], worth: (option: T) => number) => T} */
const firstBest = (options, worth) => {
  const worths = options.map(worth);
  return options[worths.findIndex((each) => each >= max(...worths) - TIE)];
};

/** @param {number} cards */
const suitTraits = (cards, rest = cards & (cards - 1)) => [
  SIZE[cards], [0, 1, 2].map((short) => SIZE[cards] <= short), [12, 11, 10, 9, 8].map((rank) => (cards >> rank) & 1),
  heightOf(cards & -cards), heightOf(rest & -rest),
];

/** @param {Perspective} view @param {Networks} networks */
export function chooseLearned(view, networks) {
  const { ruleset, phase } = view, hand = holdingsOf(view.hand), lengths = hand.map((cards) => SIZE[cards]);
  const seats = view.totals.map((_, steps) => seatAfter(ruleset, Number(view.toAct), steps));
  if (phase === "play") {
    const { suit, bit } = firstBest(cardOptions(view, seats), ({ traits, returns }) =>
      outputs(networks.cards, traits)[0] + RETURN * +returns);
    return cardOf(suit, bit);
  }
  if (phase === "bury") {
    const [trump, ...plain] = trumpFirst(SUITS.indexOf(String(view.trump))), held = plain.filter((suit) => hand[suit]);
    const left = ruleset.kittySize - view.buried.length;
    const from = firstBest(held.length ? held : [trump], (suit) => outputs(networks.burial, [
      suitTraits(hand[suit]), heightOf(hand[suit] - TOP[hand[suit]]), SIZE[holdingsOf(view.buried)[suit]], left,
      lengths[suit] <= left, lengths[trump], plain.map((s) => lengths[s]).sort((a, b) => a - b), ruleset.blindBury,
    ])[0]);
    return cardOf(from, hand[from] & -hand[from]);
  }
  const trumps = range(0, 4).filter((suit) =>
    ruleset.fixedTrump ? SUITS[suit] === ruleset.fixedTrump : lengths[suit] >= max(...lengths) - SHORTER_TRUMP);
  const trump = firstBest(trumps, (suit) => sum(chancesWith(view, networks, hand, suit).slice(1)));
  if (phase === "trump") return SUITS[trump];
  const chances = chancesWith(view, networks, hand, trump), totals = seats.map((seat) => view.totals[seat]);
  const unit = ruleset.scoring.pointsPerBidTrick;
  const left = max(ruleset.lengthOption === "deals" ? view.length - view.results.length
    : (view.length - max(...totals)) / (PACE * unit), 1);
  if (ruleset.bidding.auction) return String(call(view, networks, chances, seats, left) || PASS);

  /** @param {number} points */
  const worth = (points) => (POINTS * points) / unit +
    1 / (1 + exp((-2 * ((totals[0] - max(...totals.slice(1)) + points) / unit - PACE)) / (SWING * sqrt(left - 0.5))));
  const bids = range(0, chances.length).filter((bid) => chances[bid] >= min(LONG_SHOT, max(...chances)));
  return String(firstBest(bids, (bid) => {
    const made = unit * bid || ruleset.scoring.zeroBidPoints;
    return chances[bid] * worth(made) + (1 - chances[bid]) * worth(-made);
  }));
}

/** Of making each bid. @param {Perspective} view @param {Networks} networks @param {number[]} hand @param {number} trump */
function chancesWith({ ruleset, calls }, networks, hand, trump) {
  const plain = hand.filter((_, suit) => suit !== trump).sort((a, b) => SIZE[a] - SIZE[b] || a - b);
  const limit = ruleset.scoring.overLimit, earlier = calls.map(({ bid }) => Number(bid));
  return outputs(networks.tricks, [
    [hand[trump], ...plain].map((cards) => suitTraits(cards)), ruleset.duties.breakTrump, ruleset.openHand, ruleset.blindBury,
    ruleset.bidding.auction ? [] : [!limit, limit === 2, earlier.length, !earlier.length,
      sum(earlier.map((bid) => bid - ruleset.handSize / ruleset.seats)), earlier.filter((bid) => !bid).length],
  ]).map((output) => 1 / (1 + exp(-output)));
}

/**
 * A bid in an auction, or 0 to pass.
 * @param {Perspective} view @param {Networks} networks @param {number[]} chances @param {number[]} seats @param {number} left
 */
function call(view, networks, chances, seats, left) {
  const { ruleset, calls, totals } = view, { scoring, handSize, sides, bidding: { lowestBid } } = ruleset;
  const deals = view.results.length, best = max(...totals);
  const stuck = deals >= PATIENCE && best < SLOWEST_PACE * scoring.pointsPerBidTrick * deals;
  if (stuck && ruleset.lengthOption === "target" && totals[seats[0]] < best) return 0;
  const hand = holdingsOf(view.hand), lengths = hand.map((cards) => SIZE[cards]), highest = highestCall(calls);
  const bids = seats.map((seat) => highestCall(calls.filter((each) => each.seat === seat))?.bid ?? 0);
  const needed = highest ? highest.bid + 1 : lowestBid, tricks = sum(chances.slice(1));
  const least = highest && seats.indexOf(highest.seat) % sides.length === 0 ? OVER_PARTNER : LONG_SHOT;
  const leads = seats.slice(1, sides.length).map((seat) =>
    min(max((totals[seats[0]] - totals[seat]) / (SWING * scoring.pointsPerBidTrick * sqrt(left)), -3), 3));
  const options = [0, ...range(needed, handSize + 1).filter((bid) => chances[bid] >= least)];
  const noLoser = !ruleset.kittySize && hand.every((cards) => !cards || cards + (cards & -cards) === 1 << 13);
  if (ruleset.slamWins && (noLoser || chances[handSize] >= max(least, SLAM))) return handSize;
  return firstBest(options, (bid) => outputs(networks.calls, [
    bid ? [1, bid === needed, bid - needed, tricks - bid, 2 * chances[bid] - 1] : Array(5).fill(0),
    bid === handSize && ruleset.slamWins, chances[min(needed, handSize)], tricks, needed,
    [12, 11, 10].map((rank) => sum(hand.map((cards) => (cards >> rank) & 1))), min(...lengths), max(...lengths),
    bids.map((own) => max(own - lowestBid + 1, 0)), bids.map(Boolean),
    seats.slice(1).map((seat) => seat === highest?.seat),
    seats.slice(1).map((seat) => calls.some((each) => each.seat === seat && !each.bid)),
    seats.map((seat) => !highest && seat === declaration(view).declarer),
    leads, min(...leads), 1 / left, lowestBid, scoring.pointsPerBidTrick > scoring.pointsPerExtraTrick, scoring.defendersNeed,
  ])[0]);
}
