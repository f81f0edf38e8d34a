// The frames of a match, a deal at a time, and where each step leads.

import { find } from "../find.js";

/**
 * @typedef {[deal: number, move: number]} Place
 * @typedef {{data: Record<string, string>, landmark: boolean, contents: number[][]}} Frame
 * @typedef {{ids: string[], parts: string[], frames: Frame[]}} Frames
 */

/** @type {{deal: number, move: number, lengths: number[], frames: Frames, mistakes: Place[]}} */
const script = JSON.parse(find("#script").textContent);
const loaded = { [script.deal]: script.frames };
/** @type {Map<number, Promise<boolean>>} */
const loading = new Map();

/** @type {Place} */
export const start = [script.deal, script.move];
/** The viewer's own, in order. */
export const { mistakes } = script;
/** @param {number} deal */
export const lastMove = (deal) => script.lengths[deal - 1];
/** @param {number} deal */
export const framesOf = (deal) => loaded[deal];

/** Resolves to whether the deal's frames are here. After a failure, the next call asks again. @param {number} deal */
export async function load(deal) {
  if (deal in loaded || lastMove(deal) === undefined) return deal in loaded;
  if (!loading.has(deal)) loading.set(deal, fetchDeal(deal).finally(() => loading.delete(deal)));
  return loading.get(deal);
}

/** @param {number} deal */
async function fetchDeal(deal) {
  try {
    const response = await fetch(`?deal=${deal}&format=json`, { signal: AbortSignal.timeout?.(8000) });
    if (response.ok) loaded[deal] = await response.json();
    return response.ok;
  } catch {
    return false;
  }
}

/** By the name of each step, from a place whose deal is loaded. @param {Place} place @returns {Record<string, Place>} */
export function stepsFrom([deal, move]) {
  const landmarks = framesOf(deal).frames.flatMap((frame, at) => (frame.landmark ? [at] : []));
  /** @type {Place} */
  const behind = deal > 1 ? [deal - 1, lastMove(deal - 1)] : [deal, 0];
  /** @type {Place} */
  const ahead = deal < script.lengths.length ? [deal + 1, 0] : [deal, lastMove(deal)];
  const first = move === 0;
  const last = move === lastMove(deal);
  return {
    start: [deal, 0],
    previous_deal: [first ? behind[0] : deal, 0],
    previous_trick: first ? behind : [deal, Math.max(...landmarks.filter((at) => at < move))],
    previous: first ? behind : [deal, move - 1],
    next: last ? ahead : [deal, move + 1],
    next_trick: last ? ahead : [deal, Math.min(...landmarks.filter((at) => at > move))],
    next_deal: ahead,
    next_mistake: mistakes.find(([d, m]) => d > deal || (d === deal && m > move)) ?? mistakes[0] ?? ahead,
    end: [deal, lastMove(deal)],
  };
}
