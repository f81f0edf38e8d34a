// What a finished match's record shows, given what this browser kept. It needs no game's rules.

import { DECK, undealt, writeHand } from "../engine/cards.js";
import { commitmentTo, shuffledDeal } from "../engine/shuffle.js";

/**
 * In the names that templates/history/verdicts.html has words for.
 * @param {any} record @param {import("../engine/shuffle.js").Sizes & {kittySize: number}} sizes
 * @param {import("./kept.js").Kept?} kept @returns {{verdict: string, cause?: string}}
 */
export function verdictOn(record, sizes, kept) {
  const mismatch = (/** @type {string} */ cause) => ({ verdict: "mismatch", cause });
  const { format, shuffle, deals } = record ?? {};
  // A record is valid without its seed, but then it proves nothing.
  const sealed = [1, 2].includes(format) && shuffle?.seed && commitmentTo(shuffle.seed) === shuffle.commitment;
  if (!sealed || !Array.isArray(deals) || !deals.length) return mismatch("record");
  const due = deals.map((_, at) => {
    const deal = shuffledDeal(sizes, shuffle, at + 1);
    return { ...deal, kitty: sizes.kittySize ? undealt(deal.hands) : [] };
  });
  if (!deals.every((deal, at) => agrees(deal, due[at], at === deals.length - 1))) return mismatch("record");
  if (!kept) return { verdict: "unwitnessed" };
  if (shuffle.commitment !== kept.commitment) return mismatch("commitment");

  // The server works out a record's hands from the seed, so only these show what it really dealt.
  const dealt = due.map(({ hands }) => hands[kept.seat].sort().join(""));
  const seen = dealt.filter((hand) => kept.hands.includes(hand));
  if (seen.join() !== kept.hands.join()) return mismatch("hand");
  const kitties = due.map(({ kitty }) => kitty.sort().join(""));
  if (kept.kitties?.some((kitty) => !kitties.includes(kitty))) return mismatch("kitty");

  const nonces = String(shuffle.salt).split(",");
  if (nonces.length !== sizes.seats) return mismatch("record");
  if (nonces[kept.seat] === "") return { verdict: "late" };
  // The match began in another browser.
  if (kept.nonce === null) return { verdict: "unwitnessed" };
  return nonces[kept.seat] === kept.nonce ? { verdict: "fair" } : mismatch("nonce");
}

/**
 * @param {any} deal @param {ReturnType<typeof shuffledDeal> & {kitty: string[]}} due
 * @param {boolean} mayBeUnfinished
 */
function agrees(deal, { dealer, hands, kitty }, mayBeUnfinished) {
  if (deal?.dealer !== dealer || !Array.isArray(deal.moves)) return false;
  if (JSON.stringify(deal.hands) !== JSON.stringify(hands.map(writeHand))) return false;
  if (kitty.length && deal.kitty !== writeHand(kitty)) return false;
  const cards = [...deal.moves].filter((move) => DECK.includes(move));
  const whole = mayBeUnfinished || cards.length === hands.flat().length + kitty.length;
  return whole && new Set(cards).size === cards.length && cameInTurn(cards, hands, kitty);
}

/**
 * The play shows what the other seats really held. One seat takes any kitty, buries as many cards
 * and leads. Each trick then takes a card from each hand in turn.
 * @param {string[]} cards @param {string[][]} hands @param {string[]} kitty
 */
function cameInTurn(cards, hands, kitty) {
  return hands.some((_, taker) => {
    const holders = cards.map((card) => (kitty.includes(card) ? taker : hands.findIndex((hand) => hand.includes(card))));
    const players = holders.slice(kitty.length);
    return holders.slice(0, kitty.length + 1).every((seat) => seat === taker)
      && players.every((seat, at) => (at % hands.length ? seat === (players[at - 1] + 1) % hands.length : seat >= 0));
  });
}
