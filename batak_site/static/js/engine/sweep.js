// Whether one hand is sure of every remaining trick. tables/certainty/sweep.py explains it.

import { bindingBids } from "./bidding.js";
import { DECK, SUITS, ofSuit, range, rankOf } from "./cards.js";
import { sideOf } from "./ruleset.js";
import { safeTricks, sideTricks } from "./scoring.js";
import { Trick, duties } from "./tricks.js";

/**
 * @typedef {import("./match.js").Perspective} View
 * @typedef {[string[], number]} Share So many cards out of these.
 */

/** @param {string?} suit */
const whole = (suit) => ofSuit(DECK, suit);
/** @param {string} card */
const above = (card) => whole(card[0]).filter((other) => rankOf(other) > rankOf(card));
/** @template T @param {T[]} cards @param {T[]} others */
const without = (cards, others) => cards.filter((card) => !others.includes(card));

/**
 * By seat: the cards that it may hold, and how many it does. Any unseen buried cards come last.
 * @param {View} view @param {string} trump @returns {Share[]}
 */
export function handsKnownTo(view, trump) {
  const { ruleset, tricks, trick, seat, hand, openSeat, openHand, taken, declarer, kitty, buried } = view;
  const played = [...tricks, trick].flatMap(({ cards }) => cards);
  const unseen = without(DECK, [...played, ...hand, ...openHand, ...buried]), notFromKitty = without(unseen, kitty);
  const hidden = (at = 0) => (at === declarer ? unseen : notFromKitty);
  /** @type {Share[]} */
  const hands = taken.map((_, at) => [at === seat ? hand : at === openSeat ? openHand : hidden(at), ruleset.handSize]);
  let trumpPlayed = false;
  for (const each of [...tricks, trick]) {
    each.plays().forEach(([player, card], turn) => {
      const before = new Trick(each.leader, each.cards.slice(0, turn), each.seats);
      /** A hand cannot hold a card that would have forbidden this one. @param {string} other */
      const allows = (other) => duties(ruleset, [card, other], before, trump, trumpPlayed).every(({ cards }) => cards.includes(card));
      hands[player] = [hands[player][0].filter(allows), hands[player][1] - 1];
      trumpPlayed ||= card[0] === trump;
    });
  }
  const unknown = view.buriedCount - buried.length;
  return unknown ? [...hands, [ruleset.blindBury ? notFromKitty : unseen, unknown]] : hands;
}

/** Hall's theorem. @param {Share[]} shares */
function canBeDealt(shares) {
  /** @type {[Set<string>, number][]} */
  const groups = [[new Set(), 0]];
  for (const [cards, count] of shares) {
    for (const [theirs, needed] of [...groups]) {
      const union = new Set([...theirs, ...cards]);
      if (union.size < needed + count) return false;
      groups.push([union, needed + count]);
    }
  }
  return true;
}

/** @param {Share[]} hands @param {number} seat @param {Share[]} shares @param {string[]} lacking */
function couldHold(hands, seat, shares, lacking = []) {
  const own = without(hands[seat][0], lacking);
  const rest = shares.reduce((left, [, count]) => left - count, hands[seat][1]);
  /** @type {Share[]} */
  const wanted = shares.map(([cards, count]) => [own.filter((card) => cards.includes(card)), count]);
  return rest >= 0 && canBeDealt([...wanted, [own, rest], ...hands.filter((_, at) => at !== seat)]);
}

/** @param {View} view @param {Share[]} hands @param {number} toAct @param {string} card */
function sweeps({ ruleset, trick, trump, trumpPlayed }, hands, toAct, card) {
  if (new Trick(trick.leader, [...trick.cards, card], trick.seats).bestCard(trump) !== card) return false;
  const [led] = trick.cards[0] ?? card, trumps = whole(trump), rest = without(hands[toAct][0], [card]);
  const barred = ruleset.duties.breakTrump && !trumpPlayed && card[0] !== trump;
  const played = trick.plays().map(([seat]) => seat);
  return hands.slice(0, ruleset.seats).every(([, size], seat) => {
    if (seat === toAct) return true;
    const owed = played.includes(seat) ? null : led;
    /** @param {Share[]} shares */
    const holds = (...shares) => couldHold(hands, seat, shares);
    if (owed && card[0] === led && holds([above(card), 1])) return false;
    if (owed && couldHold(hands, seat, [[card[0] === trump ? above(card) : trumps, 1]], whole(led))) return false;
    return !SUITS.some((suit) => {
      const own = ofSuit(rest, suit), bound = suit === owed || (suit === trump && ruleset.duties.mustTrump);
      /** @type {Share} */
      const spare = [bound ? [...whole(owed), ...whole(suit)] : DECK, owed ? 1 : 0];
      if (own.some((mine, rounds) => holds([above(mine), 1], [whole(suit), rounds], spare))) return true;
      if (suit === trump) return holds([trumps, own.length + 1], spare);
      const others = size - own.length - Number(suit === owed);
      return barred && own.length > 0 && holds([trumps, 1], [without(DECK, whole(suit)), others]);
    });
  });
}

/** The card with which the hand to act starts to take every trick, if the viewer chooses one. @param {View} view */
export function sweepingCard(view) {
  const { toAct, trump, legal, trick } = view;
  if (view.phase !== "play" || toAct === null || !trump || !legal.length) return undefined;
  const hands = handsKnownTo(view, trump);
  const tries = trick.cards.length ? legal : [ofSuit(legal, trump)[0] ?? legal[0]];
  return tries.find((card) => sweeps(view, hands, toAct, card));
}

/** Where tricks can fail a bid, as tables/certainty/claims.py explains. @param {View} view */
export function mayWantFewer(view) {
  const { ruleset, seat, taken, trump, trick } = view, left = ruleset.handSize - view.tricks.length;
  const bids = bindingBids(view);
  /** @param {number} who @param {number} more */
  const makesIt = (who, more) => {
    const bid = bids[who], tricks = sideTricks(ruleset, taken, who) + more;
    const [fewest, most] = safeTricks(ruleset, bid ?? 0);
    return bid !== null && fewest <= tricks && tricks <= most;
  };
  if (!makesIt(seat, left) && range(0, left).some((more) => makesIt(seat, more))) return true;
  if (makesIt(seat, left) && !makesIt(seat, left - 1)) return false;
  const rivals = without(range(0, ruleset.seats), sideOf(ruleset, seat));
  if (!trump || !rivals.some((who) => makesIt(who, 0) && !makesIt(who, 1))) return false;
  const hands = handsKnownTo(view, trump);
  const theirs = [...rivals.flatMap((who) => hands[who][0]), ...(trick.cards.length ? [trick.bestCard(trump)] : [])];
  return view.hand.some((own) => theirs.some((card) => new Trick(0, [own, card], 2).bestCard(trump) === card));
}
