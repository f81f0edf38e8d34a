// What this browser witnessed of a table's shuffle, kept so that it can check the record later.

import { recall, remember } from "../preferences.js";

/**
 * Each of `hands` and `kitties` is its cards in alphabetical order, joined.
 * @typedef {{commitment: string, seat: number, nonce: string?, hands: string[], kitties?: string[], at: number}} Kept
 */

const MOST_TABLES = 100;

/** Null if this browser had no seat at that table. @param {string} code */
export function keptFor(code) {
  const kept = /** @type {Kept?} */ (recall(`shuffle:${code}`));
  return Array.isArray(kept?.hands) ? kept : null;
}

/**
 * The seat's nonce. It is drawn once, after the commitment is known.
 * @param {string} code @param {string} commitment @param {number} seat
 */
export function nonceFor(code, commitment, seat) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const nonce = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return keepCommitment(code, commitment, seat, nonce).nonce;
}

/**
 * What was kept first stands. A page that connects after the first deal has no nonce.
 * @param {string} code @param {string} commitment @param {number} seat @param {string?} nonce
 */
export function keepCommitment(code, commitment, seat, nonce = null) {
  let kept = keptFor(code);
  if (!kept) {
    kept = { commitment, seat, nonce, hands: [], at: Date.now() };
    makeRoom();
    remember(`shuffle:${code}`, kept);
  }
  return kept;
}

/**
 * A hand as it was dealt, or a kitty, as the table showed it.
 * @param {string} code @param {number} seat @param {string[]} cards @param {"hands" | "kitties"} among
 */
export function keepHand(code, seat, cards, among = "hands") {
  const kept = keptFor(code);
  const hand = [...cards].sort().join("");
  if (kept?.seat !== seat || kept[among]?.includes(hand)) return;
  remember(`shuffle:${code}`, { ...kept, [among]: [...(kept[among] ?? []), hand] });
}

function makeRoom() {
  const prefix = "batak:shuffle:";
  const time = (/** @type {string} */ key) => keptFor(key.slice(prefix.length))?.at ?? 0;
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    const newestFirst = keys.sort((a, b) => time(b) - time(a));
    for (const key of newestFirst.slice(MOST_TABLES - 1)) localStorage.removeItem(key);
  } catch {
    // Storage is forbidden, so it holds nothing.
  }
}
