// What has just happened at the table, found by comparing each frame with the one before. The view
// that follows a reload or a cut is no news, so nothing is seen or heard twice.

import { afterPause } from "./clock.js";
import { onEveryFrame, table } from "./elements.js";
import { isLive, isSettled } from "./line.js";
import { readTable } from "./reading.js";

/**
 * @typedef {import("./reading.js").Reading} Reading
 * @typedef {object} Happenings
 * @property {{edges: string[], dealer: string}} deal The edges are in the order of play.
 * @property {{edge: string}} call
 * @property {{suit: string}} trump
 * @property {{edge: string, card: string, trumps: boolean}} card It `trumps` if it is the best trump on a plain lead.
 * @property {{edge: string}} claim
 * @property {{edge: string}} gather The finished trick has had its time on show.
 */

const RANKS = "23456789TJQKA";
const events = new EventTarget();
// The edge that has taken the trick on show, until it is gathered.
let taking = "";

/** @template {keyof Happenings} Kind @param {Kind} kind @param {(happening: Happenings[Kind]) => void} listener */
export function onHappening(kind, listener) {
  events.addEventListener(kind, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @template {keyof Happenings} Kind @param {Kind} kind @param {Happenings[Kind]} detail */
const tell = (kind, detail) => events.dispatchEvent(new CustomEvent(kind, { detail }));

/** @param {Reading} now @param {Reading} before */
function tellCards({ seats, trick, lastTrick, trump }, before) {
  const plays = table.dataset.taker ? (lastTrick?.plays ?? []) : trick;
  const plainLead = plays[0]?.card?.[0] !== trump;
  let bestTrump = -1;
  for (const { number, edge, card = "" } of plays) {
    const rank = card[0] === trump ? RANKS.indexOf(card[1]) : -1;
    const isNew = card === seats[number].card && card !== before.seats[number]?.card;
    if (isNew) tell("card", { edge, card, trumps: plainLead && rank > bestTrump });
    bestTrump = Math.max(bestTrump, rank);
  }
}

function tellGathering() {
  if (taking) tell("gather", { edge: taking });
  taking = "";
}

/** @param {Reading} now @param {Reading} before @param {Record<string, string | undefined>} was */
function tellChanges(now, before, was) {
  const { seats, dealer, trump } = now;
  const { phase, taker } = table.dataset;
  if (!dealer) return;
  if (now.deal !== before.deal || !before.dealer) {
    const edges = seats.map((_, steps) => seats[(dealer.number + 1 + steps) % seats.length].edge);
    if (phase === "bid" && !seats.some(({ call }) => call)) tell("deal", { edges, dealer: dealer.edge });
    return;
  }
  if (trump && !before.trump) tell("trump", { suit: trump });
  else if (was.phase === "bid" && before.active && was.turn !== table.dataset.turn) tell("call", before.active);
  if (before.active && table.querySelector("#claim .card")) tell("claim", before.active);
  // Nobody had the turn, so a claim has been played out, and its last trick is no news.
  if (was.phase === "play" && !was.active) return;
  tellCards(now, before);

  if (!taker || now.lastTrick?.plays[0].card === before.lastTrick?.plays[0].card) return;
  taking = taker;
  afterPause().then(tellGathering);
}

export function watchHappenings() {
  let before = readTable();
  let was = { ...table.dataset };
  // Offline, a match that is drawn before any click is one that a reload has brought back.
  let started = isLive;
  document.addEventListener("click", () => (started = true), { capture: true, once: true });
  // The next card's frame may come just ahead of the pause's own timer.
  document.addEventListener("htmx:before:swap", tellGathering);
  onEveryFrame(() => {
    const now = readTable();
    if (started && isSettled()) tellChanges(now, before, was);
    started ||= Boolean(now.dealer);
    [before, was] = [now, { ...table.dataset }];
  });
}
