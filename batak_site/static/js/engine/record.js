// The match record, spelled as `writeRecord` spells it.

import { DECK, SUITS, range, sortHand, undealt, writeHand } from "./cards.js";
import { Match } from "./match.js";
import { seatAfter, withOptions } from "./ruleset.js";
import { commitmentTo, shuffledDeal } from "./shuffle.js";

/**
 * @typedef {{dealer: number, hands: string[][], moves: string[]}} RecordedDeal
 * @typedef {{commitment: string, seed: string, salt: string}} Shuffle
 * @typedef {{ruleset: Match["ruleset"], length: number, deals: RecordedDeal[],
 *   shuffle?: Shuffle?}} MatchRecord
 */

/** @param {unknown} text */
const readHand = (text) =>
  sortHand(`${text}`.split(".").flatMap((ranks, at) => [...ranks].map((r) => SUITS[at] + r)));

/** @param {MatchRecord} record */
export const writeRecord = ({ ruleset, length, shuffle, deals }) => ({
  format: ruleset.format,
  variant: ruleset.key,
  options: { [ruleset.lengthOption]: length, ...ruleset.options },
  ...(shuffle && { shuffle }),
  deals: deals.map(({ dealer, hands, moves }) => ({
    dealer,
    hands: hands.map(writeHand),
    ...(ruleset.kittySize && { kitty: writeHand(undealt(hands)) }),
    moves,
  })),
});

/** @param {unknown} sound @param {string} part @returns {asserts sound} */
function check(sound, part) {
  if (!sound) throw new Error(`wrong ${part}`);
}

/**
 * Checks the form; `replay` checks the play. Both throw at the first fault.
 * @param {any} data @param {Record<string, Match["ruleset"]>} rulesets @returns {MatchRecord}
 */
export function readRecord(data, rulesets) {
  const game = Object.values(rulesets).find(({ key }) => key === data?.variant);
  check(game && [game.format, 2].includes(data.format) && Array.isArray(data.deals), "format");
  const options = data.options ?? {}, ending = game.lengthOption;
  check(options.constructor === Object, "options");
  // Format 1 ignores all but its game's own length.
  const { ruleset, length } = withOptions(game, data.format === 1 ? { [ending]: options[ending] } : options);
  const deals = Array.from(data.deals, (deal) => {
    const { dealer, hands, kitty, moves } = deal ?? {};
    check(range(0, ruleset.seats).includes(dealer) && [hands, moves].every(Array.isArray), "deal");
    const dealt = hands.map(readHand);
    check(!ruleset.kittySize || `${readHand(kitty)}` === `${undealt(dealt)}`, "kitty");
    return { dealer, hands: dealt, moves: moves.map(String) };
  });
  return { ruleset, length, deals, shuffle: data.shuffle?.seed ? data.shuffle : null };
}

/** The match after the record's last move. @param {MatchRecord} record */
export function replay({ ruleset, length, shuffle, deals }) {
  check(!shuffle || commitmentTo(shuffle.seed) === shuffle.commitment, "seed");
  check(deals.length, "deals");
  let match = Match.start(ruleset, length, deals[0].dealer, deals[0].hands);
  deals.forEach(({ dealer, hands, moves }, at) => {
    const whole = hands.length === ruleset.seats && hands.every((hand) => hand.length === ruleset.handSize);
    const cards = hands.flat();
    check(whole && DECK.filter((card) => cards.includes(card)).length === cards.length, "cards");
    if (at) {
      check(dealer === seatAfter(ruleset, match.deal.dealer), "dealer");
      match = match.nextDeal(hands);
    }
    if (shuffle) {
      const due = shuffledDeal(ruleset, shuffle, at + 1);
      check(dealer === due.dealer && `${hands.map(sortHand)}` === `${due.hands}`, "shuffle");
    }
    for (const move of moves) match = match.apply(move);
  });
  return match;
}
