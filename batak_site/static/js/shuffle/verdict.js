// What a finished match's record shows, given what this browser kept. It needs no game's rules.

import { DECK, writeHand } from "../engine/cards.js";
import { commitmentTo, shuffledDeal } from "../engine/shuffle.js";

/**
 * In the names that templates/history/verdicts.html has words for.
 * @param {any} record @param {import("../engine/shuffle.js").Sizes} sizes
 * @param {import("./kept.js").Kept?} kept @returns {{verdict: string, cause?: string}}
 */
export function verdictOn(record, sizes, kept) {
  const mismatch = (/** @type {string} */ cause) => ({ verdict: "mismatch", cause });
  const { format, shuffle, deals } = record ?? {};
  // A record is valid without its seed, but then it proves nothing.
  const sealed = format === 1 && shuffle?.seed && commitmentTo(shuffle.seed) === shuffle.commitment;
  if (!sealed || !Array.isArray(deals) || !deals.length) return mismatch("record");
  const due = deals.map((_, at) => shuffledDeal(sizes, shuffle, at + 1));
  if (!deals.every((deal, at) => agrees(deal, due[at], at === deals.length - 1))) return mismatch("record");
  if (!kept) return { verdict: "unwitnessed" };
  if (shuffle.commitment !== kept.commitment) return mismatch("commitment");

  // The server works out a record's hands from the seed, so only these show what it really dealt.
  const dealt = due.map(({ hands }) => hands[kept.seat].sort().join(""));
  const seen = dealt.filter((hand) => kept.hands.includes(hand));
  if (seen.join() !== kept.hands.join()) return mismatch("hand");

  const nonces = String(shuffle.salt).split(",");
  if (nonces.length !== sizes.seats) return mismatch("record");
  if (nonces[kept.seat] === "") return { verdict: "late" };
  // The match began in another browser.
  if (kept.nonce === null) return { verdict: "unwitnessed" };
  return nonces[kept.seat] === kept.nonce ? { verdict: "fair" } : mismatch("nonce");
}

/**
 * The play shows what the other seats really held: each trick takes a card from each hand in turn.
 * @param {any} deal @param {ReturnType<typeof shuffledDeal>} due @param {boolean} mayBeUnfinished
 */
function agrees(deal, { dealer, hands }, mayBeUnfinished) {
  if (deal?.dealer !== dealer || !Array.isArray(deal.moves)) return false;
  if (JSON.stringify(deal.hands) !== JSON.stringify(hands.map(writeHand))) return false;
  const played = [...deal.moves].filter((move) => DECK.includes(move));
  const holders = played.map((card) => hands.findIndex((hand) => hand.includes(card)));
  const inTurn = holders.every((seat, at) =>
    at % hands.length ? seat === (holders[at - 1] + 1) % hands.length : seat >= 0);
  return inTurn && new Set(played).size === played.length && (mayBeUnfinished || played.length === hands.flat().length);
}
