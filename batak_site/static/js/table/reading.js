// The state of the game, read from the table's data- attributes (templates/board/pieces/).
// Announcing it therefore needs nothing more in a frame, and no server.

import { table } from "./elements.js";

/**
 * @typedef {{name: string, tricks?: string, bid?: string}} Standing `tricks` and `bid` are its side's.
 * @typedef {Standing & {number: number, side?: string, safe?: string, edge: string, call?: string, card?: string, deals: boolean, declares: boolean}} Seat
 * @typedef {ReturnType<typeof readTable>} Reading
 */

/** The data of each element that matches. @param {string} selector @param {ParentNode} root */
const dataOf = (selector, root = table) => [...root.querySelectorAll(selector)].map((element) => element.dataset);

/** The seats by number, without those that are empty. @returns {Seat[]} */
function readSeats() {
  const seats = [...table.querySelectorAll(".sitter:has([data-seat])")].map((sitter) => {
    const edge = sitter.id.replace("seat-", "");
    const [{ seat, name = "", side, call, bid, safe }] = dataOf("[data-seat]", sitter);
    const [tally] = dataOf(`#tally-${edge} > *`);
    return {
      number: Number(seat), edge, name, side, bid, safe,
      call: call || tally?.call,
      tricks: tally?.tricks,
      card: dataOf(`#played-${edge} [data-card]`)[0]?.card,
      deals: Boolean(sitter.querySelector("[data-dealer]")),
      declares: Boolean(sitter.querySelector("[data-declarer]")),
    };
  });
  return seats.sort((a, b) => a.number - b.number);
}

/** The seats in the order of play, from seat number `first`. @param {Seat[]} seats @param {number} first */
export function inTurn(seats, first) {
  return seats.map((_, steps) => seats[(first + steps) % seats.length]);
}

/** @param {Seat[]} seats */
function readLastTrick(seats) {
  const { plays, winner } = dataOf("[data-plays]", document)[0] ?? {};
  if (!plays) return null;
  const cards = plays.split(" ").map((play) => play.split(":"));
  return { plays: cards.map(([seat, card]) => ({ ...seats[Number(seat)], card })), winner: seats[Number(winner)] };
}

/** The cards of an unfinished trick, in order. @param {Seat[]} seats */
function readTrick(seats) {
  const leader = seats.find(({ number, card }) => card && !seats.at(number - 1)?.card);
  return leader ? inTurn(seats, leader.number).filter(({ card }) => card) : [];
}

/** For each finished deal, each side's line of the score sheet. */
function readResults() {
  const names = [...document.querySelectorAll("#sheet thead th + th")].map((head) => head.textContent);
  const totals = names.map(() => 0);
  return [...document.querySelectorAll("#sheet tbody tr")].map((row) => {
    const cells = dataOf("[data-score]", row);
    return names.map((name, number) => {
      const { tricks, bid, score } = cells[number];
      return { name, tricks, bid, score: Number(score), total: (totals[number] += Number(score)) };
    });
  });
}

export function readTable() {
  const seats = readSeats();
  const { phase, active, turn, mine } = table.dataset;
  const dealer = seats.find((seat) => seat.deals);
  const results = readResults();
  return {
    seats,
    dealer,
    results,
    deal: results.length + (phase === "scored" || phase === "over" ? 0 : 1),
    active: seats.find((seat) => seat.edge === active),
    myTurn: mine === undefined ? null : turn,
    trump: dataOf("#trump [data-suit]")[0]?.suit,
    hand: dataOf("#hand [data-move]").map(({ move = "" }) => move),
    trick: readTrick(seats),
    lastTrick: dealer ? readLastTrick(seats) : null,
    places: [...table.querySelectorAll("#outcome li[data-place]")].map((row) =>
      ({ name: row.querySelector(".name")?.textContent, place: row.dataset.place, total: dataOf("[data-total]", row)[0].total })),
  };
}
