// The steady bot. It makes the same moves as tables/bots/steady.py, which gives the reasons.

import { highestCall } from "./bidding.js";
import { SUITS } from "./cards.js";
import { Count } from "./count.js";
import { SIZE, TOP, cardOf, holdingsOf, sum } from "./holdings.js";
import { chooseLearned } from "./learned.js";
import { outlook } from "./outlook.js";

/**
 * @import {Perspective} from "./match.js"
 * @typedef {{tricks: Record<string, number[][]>, style: Record<string, number>,
 *   weights: number[][][], networks: import("./learned.js").Networks}} Fitted
 */

const { min, max } = Math;

/** @param {Perspective} view @param {Fitted} fitted That of the view's game. */
export function choose(view, { tricks, style, weights, networks }) {
  if (!view.legal.length) throw new Error("it is not this viewer's turn");
  if (view.legal.length === 1) return view.legal[0];
  if (!weights || view.ruleset.options) return chooseLearned(view, networks);
  const hand = holdingsOf(view.hand);
  if (view.phase === "play") return chooseCard(view, hand, weights);
  /** @type {(table: number[][], mask: number) => number} */
  const worth = (table, mask) => table[SIZE[mask]][mask >> 8];
  const byTrump = hand.map((trumps, trump) => {
    const ruffs = tricks.ruffs[SIZE[trumps]];
    const suits = hand.map((mask, suit) =>
      suit === trump ? worth(tricks.trump, mask) : worth(tricks.side, mask) + ruffs[SIZE[mask]]);
    return trumps ? min(max(sum(suits), 0), 13) : -1;
  });
  const declaring = max(...byTrump);
  if (view.phase === "trump") return SUITS[byTrump.indexOf(declaring)];
  const defending = sum(hand.map((mask) => worth(tricks.defence, mask)));
  const bid = chooseBid(view, style, declaring, defending);
  // The first legal call is a pass, or else the lowest bid.
  return String(bid ?? view.legal[0]);
}

/** @param {Perspective} view @param {Fitted["style"]} style @param {number} declaring @param {number} defending */
function chooseBid({ ruleset, calls, totals, length, results, seat }, style, declaring, defending) {
  const { auction, lowestBid, highestBid } = ruleset.bidding;
  const top = max(...totals), rival = max(...totals.filter((_, at) => at !== seat));
  const toGo = ruleset.lengthOption === "target" ? (length - top) / 50 : length - results.length;
  const behind = min(max(((rival - totals[seat]) / 100) * max(toGo, 1) ** -0.5, -1), 1);
  const highest = highestCall(calls), waiting = max(0, 3 - calls.length);
  const needed = highest ? highest.bid + 1 : lowestBid;
  const tricks = declaring + style.chase * behind - (needed > 5 ? style.respect : 0);
  const jump = min(Math.floor(tricks - style.reserve + style.pressure * waiting), highestBid);
  if (auction && !highest && !waiting) return jump >= needed ? jump : null;
  const spite = highest && top > 0 && totals[highest.seat] === top ? style.spite : 0;
  const margin = style.margin - style.greed * (declaring - defending - 2) - spite;
  if (needed > highestBid || tricks - needed < margin) return null;
  return auction || waiting ? max(needed, jump) : needed;
}

/** @param {Perspective} view @param {number[]} hand @param {Fitted["weights"]} weights */
function chooseCard(view, hand, weights) {
  const count = new Count(view), judge = outlook(count, hand);
  const role = view.seat === view.declarer ? 0 : view.taken[view.seat] ? 1 : 2;
  let best = view.legal[0], heaviest = -Infinity;
  for (const [suit, bit] of candidates(count, hand, holdingsOf(view.legal))) {
    const situation = !count.onTable ? 0 : suit === count.led ? 2 : 4;
    const row = weights[role][situation + +(suit === count.trump)];
    const { shape, traits } = judge(suit, bit);
    const weight = traits.reduce((total, trait, at) => total + row[at] * trait, row[traits.length + shape]);
    if (weight <= heaviest) continue;
    best = cardOf(suit, bit);
    heaviest = weight;
  }
  return best;
}

/** The cards worth a thought. @param {Count} count @param {number[]} hand @param {number[]} legal */
function candidates(count, hand, legal) {
  const { trump, onTable, best } = count;
  let suits = [0, 1, 2, 3].filter((suit) => legal[suit]);
  // Keep a plain suit of nothing but winners while there is a loser to throw.
  const spare = suits.filter((suit) => {
    const out = count.unplayed[suit] - hand[suit];
    return suit === trump || !out || out > (hand[suit] & -hand[suit]);
  });
  if (onTable && spare.some((suit) => suit !== trump)) suits = spare;
  const options = [];
  for (const suit of suits) {
    const mine = legal[suit], out = count.unplayed[suit] - hand[suit];
    let winners = !onTable || suit === trump ? mine : 0;
    if (onTable && suit === best.suit) winners = mine & (-2 * best.bit);
    const lowest = mine & -mine, cheapest = winners & -winners;
    if (winners && onTable === 3) return [[suit, cheapest]];
    if (!winners || (lowest !== cheapest && suit === count.led)) options.push([suit, lowest]);
    if (winners) options.push([suit, cheapest]);
    // Then the foot of each of the two highest runs of equal cards.
    for (let runs = 0; winners && runs < 2; runs++) {
      const run = winners & -TOP[out & (TOP[winners] - 1)], foot = run & -run;
      if (foot <= cheapest) break;
      options.push([suit, foot]);
      winners -= run;
    }
  }
  return options;
}
