// The log that a screen reader speaks: each event of the match, in order and once.

import { find } from "../find.js";
import { URGENT_MS } from "./clock.js";
import { fill, onEveryFrame, stage, table, words } from "./elements.js";
import { inTurn, readTable } from "./reading.js";

/** @typedef {import("./reading.js").Reading} Reading */

const KEPT_LINES = 120;
const log = find("#log");
const { sentences, names } = words.spoken;

/** @param {import("./reading.js").Standing} seat */
const standing = (seat) => fill(seat.bid ? "bid_and_took" : "took", seat);
/** Not every voice reads a hyphen as a sign. @param {unknown} number */
const signed = (number) => String(number).replace("-", "−");

/** An element's words, with cards by name and without what is only for the eye. @param {string} selector */
function textOf(selector) {
  const copy = /** @type {Element | undefined} */ (table.querySelector(selector)?.cloneNode(true));
  for (const part of copy?.querySelectorAll("[aria-hidden], [role=img]") ?? []) {
    part.replaceWith(part.getAttribute("aria-label") ?? "");
  }
  return copy?.textContent?.trim() ?? "";
}

/** @param {string} text */
function announce(text) {
  if (!text) return;
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.children.length > KEPT_LINES) log.firstElementChild?.remove();
}

/** @param {string} sentence */
const say = (sentence, slots = {}) => announce(fill(sentence, slots));

/** A frame may repeat what is known, or skip moves after a dropped connection. */
let told = new Set();
/** @param {unknown[]} fact */
function isNew(...fact) {
  return told.size < told.add(fact.join()).size;
}

/** @param {Reading} now */
function tellDeal({ dealer, deal, hand }) {
  told = new Set();
  say("said_deal", { number: deal, name: dealer?.name });
  if (hand.length) say("said_hand", { cards: hand.map((card) => names[card]).join(sentences.said_comma) });
}

/** @param {Reading} now @param {number} firstSeat */
function tellBidding({ seats, trump }, firstSeat) {
  for (const { number, name, call, bid, tricks } of inTurn(seats, firstSeat)) {
    // Once the play has begun, a defender's call no longer matters.
    if (!call || (tricks && !bid) || !isNew(number, call)) continue;
    say(call === "pass" ? "replay_pass" : "replay_bid", { name, move: call });
  }
  const declarer = seats.find((seat) => seat.declares);
  if (declarer && isNew("declarer")) say("said_declarer", declarer);
  if (trump && isNew("trump")) say("said_trump", { suit: names[trump] });
}

/** @param {Reading} now */
function tellCards({ lastTrick, trick }) {
  /** @param {{name: string, card?: string}} play */
  const tell = ({ name, card = "" }) => isNew(card) && say("replay_play", { name, move: names[card] });
  lastTrick?.plays.forEach(tell);
  if (lastTrick && isNew("trick", lastTrick.plays[0].card)) say("replay_taken", lastTrick.winner);
  trick.forEach(tell);
}

/** @param {Reading["results"]} results @param {number} known */
function tellResults(results, known) {
  results.slice(known).forEach((lines, later) => {
    say("deal_scored", { number: known + later + 1 });
    for (const line of lines) {
      const [score, total] = [line.score, line.total].map(signed);
      say("said_score", { name: line.name, took: standing(line), score, total });
    }
  });
}

/** @param {Reading} now */
function tellEnd({ places }) {
  announce(textOf("#outcome h2"));
  announce(textOf(".slam"));
  for (const { place, name, total } of places) say("said_place", { place, name, total: signed(total) });
}

/** Names what the eye gets from position and shorthand: whose card is whose, and "2/5". @param {Reading} now */
function labelSeats({ seats }) {
  for (const seat of seats) {
    const slot = find(`#played-${seat.edge}`);
    if (seat.card) slot.setAttribute("aria-label", seat.name);
    else slot.removeAttribute("aria-label");
    const tally = find(`#tally-${seat.edge}`);
    const inWords = seat.tricks ? standing(seat) : "";
    tally.setAttribute("aria-hidden", String(Boolean(inWords)));
    const label = tally.nextElementSibling;
    if (label && label.textContent !== inWords) label.textContent = inWords;
  }
}

export function announceEvents() {
  /** @type {Reading | null} */
  let before = null;
  let news = "";
  let aside = "";
  let warning = 0;

  onEveryFrame(() => {
    const now = readTable();
    clearTimeout(warning);
    labelSeats(now);
    const isOver = table.dataset.phase === "over";
    // The table has closed, or is empty, as it is offline between one match and another.
    if (!now.dealer || (isOver && !now.places.length)) {
      if (isOver && isNew("end")) announce(textOf("#next"));
      before = null;
      return;
    }
    const known = before?.results.length ?? now.results.length;
    const sameDeal = now.deal === before?.deal;
    if (!sameDeal) {
      tellResults(now.results.slice(0, now.deal - 1), known);
      tellDeal(now);
    }
    tellBidding(now, sameDeal && before?.active ? before.active.number : now.dealer.number + 1);
    tellCards(now);
    if (news !== (news = textOf("#news"))) announce(news);
    if (textOf("#claim") && isNew("claim")) announce(textOf("#claim"));
    tellResults(now.results, Math.max(known, now.deal - 1));
    for (const { dataset } of table.querySelectorAll("[data-spoken]")) if (isNew(dataset.spoken)) announce(dataset.spoken ?? "");
    if (isOver && isNew("end")) tellEnd(now);
    if (!table.querySelector(".away")) told.delete("away");
    else if (isNew("away")) announce(textOf(".away p"));
    if (now.myTurn && now.myTurn !== before?.myTurn) announce(textOf("#prompt"));
    if (aside !== (aside = textOf("#prompt small")) && !now.myTurn) announce(aside);
    // The countdown is silent but for this one warning.
    if (now.myTurn && table.dataset.left) {
      const warn = () => isNew("hurry", now.myTurn) && say("said_hurry");
      warning = setTimeout(warn, Number(table.dataset.left) - URGENT_MS);
    }
    before = now;
  });

  // Everything outside a modal dialog is inert, and so unheard.
  new MutationObserver(() => {
    const home = document.querySelector("dialog[open]") ?? stage;
    if (log.parentElement !== home) home.append(log);
  }).observe(document.body, { subtree: true, attributeFilter: ["open"] });
}
