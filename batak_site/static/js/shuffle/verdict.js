// What a finished match's record shows, given what this browser kept.

import { InvalidRecordError } from "../engine/errors.js";
import { readRecord, replay } from "../engine/record.js";
import { handKey } from "./kept.js";

/** `{verdict, cause}`, in the names that templates/history/verdicts.html has words for. */
export function verdictOn(data, rulesets, kept) {
  const mismatch = (cause) => ({ verdict: "mismatch", cause });
  let record;
  try {
    record = readRecord(data, rulesets);
    replay(record);
  } catch (error) {
    if (error instanceof InvalidRecordError) return mismatch("record");
    throw error;
  }
  // A record is valid without its seed, but then it proves nothing.
  if (!record.shuffle) return mismatch("record");
  if (!kept) return { verdict: "unwitnessed" };
  if (record.shuffle.commitment !== kept.commitment) return mismatch("commitment");

  // The server works out a record's hands from the seed, so only these show what it really dealt.
  const dealt = record.deals.map(({ hands }) => handKey(hands[kept.seat]));
  const seen = dealt.filter((hand) => kept.hands.includes(hand));
  if (seen.join() !== kept.hands.join()) return mismatch("hand");

  const nonces = String(record.shuffle.salt).split(",");
  if (nonces.length !== record.ruleset.seats) return mismatch("record");
  if (nonces[kept.seat] === "") return { verdict: "late" };
  // The match began in another browser.
  if (kept.nonce === null) return { verdict: "unwitnessed" };
  return nonces[kept.seat] === kept.nonce ? { verdict: "fair" } : mismatch("nonce");
}
