// Partners: who sits with whom, how each side stands, and where an open hand's cards lie.

import { find } from "../find.js";
import { fill, onEveryFrame, stage, table, words } from "./elements.js";
import { layOutHand, suitOf } from "./hand.js";
import { readTable } from "./reading.js";
import { standingIn, tricksPlayedOn } from "./seats.js";

/** @typedef {import("./reading.js").Seat} Seat */

const LONGEST_SUIT_ROW = 6;
const tiles = Object.assign(document.createElement("div"), { className: "sides" });
const partnerTag = Object.assign(document.createElement("small"), { className: "tag partner", textContent: fill("said_partner_tag") });

/** A row for each suit, or more for a long one. @param {HTMLElement} hand */
function placeBySuit(hand) {
  const cards = [...hand.children];
  const rows = [...new Set(cards.map(suitOf))].flatMap((suit) => {
    const held = cards.filter((card) => suitOf(card) === suit);
    const count = Math.ceil(held.length / LONGEST_SUIT_ROW), across = Math.ceil(held.length / count);
    return Array.from({ length: count }, (_, row) => held.slice(row * across, (row + 1) * across));
  });
  hand.style.setProperty("--suit-rows", String(rows.length));
  hand.style.setProperty("--across", String(Math.max(0, ...rows.map(({ length }) => length))));
  rows.forEach((row, down) => row.forEach(({ style }, at) => {
    style.setProperty("--row", String(down));
    style.setProperty("--at-of-one", String(at));
    style.setProperty("--span", String(Math.max(row.length - 1, 1)));
  }));
}

/** Its tricks, its fortune, and what it plays for now. @param {Seat} seat @param {number} contract */
function standingOf({ bid, safe, tricks: taken }, contract) {
  const handSize = Number(stage.dataset.handSize), tricks = Number(taken), left = handSize - tricksPlayedOn(table);
  const { fewest, state } = standingIn(safe || `${bid}+`, tricks, left);
  const count = fill(bid ? "said_took_of_bid" : "took", { tricks, bid });
  if (state === "under") return [count, "down", fill("said_down")];
  if (state === "short") return [count, "", fill(bid ? "said_to_make" : "said_to_be_safe", { number: fewest - tricks })];
  if (bid) return [count, "made", fill("said_made")];
  const toBeat = handSize - contract + 1 - tricks;
  if (toBeat <= 0) return [count, "made", fill("said_beaten")];
  return [count, "", toBeat > left ? fill("said_safe") : fill("said_to_beat", { number: toBeat })];
}

/** The viewer's side, and then the other. @param {Seat[]} seats */
function drawTiles(seats) {
  const contract = Number(seats.find(({ bid }) => bid)?.bid);
  ["bottom", "left"].forEach((edge, at) => {
    const seat = seats.find((each) => each.edge === edge), tile = tiles.children[at];
    if (!seat?.tricks) return tile.removeAttribute("data-spoken");
    const names = seats.filter(({ side }) => side === seat.side).map(({ name }) => name).join(fill("said_comma"));
    const label = table.dataset.seat ? fill(at ? "said_them" : "said_us") : names;
    const [count, fortune, aim] = standingOf(seat, contract), spoken = `${label}: ${count}${fill("said_comma")}${aim}`;
    if (tile.dataset.spoken === spoken) return;
    Object.assign(tile.dataset, { spoken, fortune });
    [label, count, aim].forEach((text, line) => (tile.children[line].textContent = text));
  });
}

/** An open hand is read out once, as it was laid. @param {Seat[]} seats */
function speakOpenHand(seats) {
  for (const { edge, name } of seats) {
    const hand = find(`#open-${edge}`);
    const cards = [...hand.children].map(({ dataset }) => words.spoken.names[dataset.move ?? dataset.card ?? ""]);
    if (cards.length) hand.dataset.spoken ??= fill("said_open_hand", { name, cards: cards.join(fill("said_comma")) });
    else delete hand.dataset.spoken;
  }
}

tiles.innerHTML = '<p dir="auto"><small></small> <b></b> <span></span></p>'.repeat(2);
find("#trump").after(tiles);
find("#edge-top .plate").append(partnerTag);
for (const hand of table.querySelectorAll(".laid-open")) {
  hand.setAttribute("role", "group");
  hand.setAttribute("aria-label", fill("said_open_label"));
  layOutHand(hand, hand.id === "open-top" ? undefined : placeBySuit);
}

onEveryFrame(() => {
  const { seats } = readTable();
  const [own, opposite] = ["bottom", "top"].map((edge) => seats.find((seat) => seat.edge === edge));
  // Offline, one page serves every game.
  const paired = stage.toggleAttribute("data-sides", Boolean(opposite && opposite.side === own?.side));
  if (paired && table.dataset.seat) partnerTag.dataset.spoken = fill("said_partner", opposite);
  else delete partnerTag.dataset.spoken;
  drawTiles(paired ? seats : []);
  speakOpenHand(seats);
  const highest = Math.max(...seats.map(({ call }) => Number(call) || 0));
  for (const { edge, call } of seats) find(`#edge-${edge}`).classList.toggle("highest", Number(call) === highest);
});
