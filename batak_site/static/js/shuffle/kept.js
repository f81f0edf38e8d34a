// What this browser witnessed of a table's shuffle, kept so that it can check the record later.

import { recall, remember } from "../preferences.js";

const MOST_TABLES = 100;

/** `{commitment, seat, nonce, hands, at}`, or null if this browser had no seat at that table. */
export function keptFor(code) {
  const kept = recall(`shuffle:${code}`);
  return Array.isArray(kept?.hands) ? kept : null;
}

/** The seat's nonce. It is drawn once, after the commitment is known. */
export function nonceFor(code, commitment, seat) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const nonce = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return keepCommitment(code, commitment, seat, nonce).nonce;
}

/** What was kept first stands. A page that connects after the first deal has no nonce. */
export function keepCommitment(code, commitment, seat, nonce = null) {
  let kept = keptFor(code);
  if (!kept) {
    kept = { commitment, seat, nonce, hands: [], at: Date.now() };
    makeRoom();
    remember(`shuffle:${code}`, kept);
  }
  return kept;
}

/** A hand as the table showed it, before any of its cards was played. */
export function keepHand(code, seat, cards) {
  const kept = keptFor(code);
  const hand = handKey(cards);
  if (kept?.seat !== seat || kept.hands.includes(hand)) return;
  remember(`shuffle:${code}`, { ...kept, hands: [...kept.hands, hand] });
}

export const handKey = (cards) => [...cards].sort().join("");

function makeRoom() {
  const prefix = "batak:shuffle:";
  const time = (key) => keptFor(key.slice(prefix.length))?.at ?? 0;
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    const newestFirst = keys.sort((a, b) => time(b) - time(a));
    for (const key of newestFirst.slice(MOST_TABLES - 1)) localStorage.removeItem(key);
  } catch {
    // Storage is forbidden, so it holds nothing.
  }
}
