// What the table shows, read back from its markup. Announcing it therefore needs nothing more
// in a frame, and no server.

import { table } from "./elements.js";

const SEATS = 4;
const within = (selector, root = table) => root.querySelector(selector);

/** The seats by number, or none until all four are taken. */
function readSeats() {
  const seats = [];
  for (let number = 0; number < SEATS; number++) {
    const plate = within(`.side:has(.avatar.s${number})`);
    if (!plate) return [];
    const side = within(".sitter", plate).id.replace("seat-", "");
    const call = within(".call", plate);
    // After the bidding, "2/5" is two tricks towards a bid of five.
    const [first, second] = within(".tally b", plate)?.textContent.split("/") ?? [];
    seats.push({
      number,
      side,
      name: within(".who bdi", plate).textContent,
      bid: call ? (first ?? "pass") : second,
      tricks: call ? undefined : first,
      card: within(`#played-${side} .card`)?.dataset.card,
      deals: Boolean(within(".dealer", plate)),
      declares: Boolean(within(".declarer", plate)),
    });
  }
  return seats;
}

/** The seats in the order of play, from seat number `first`. */
export function inTurn(seats, first) {
  return seats.map((_, steps) => seats[(first + steps) % SEATS]);
}

function readLastTrick(seats) {
  const { plays, winner } = within(".last-trick", document)?.dataset ?? {};
  if (!plays) return null;
  const cards = plays.split(" ").map((play) => play.split(":"));
  return { plays: cards.map(([seat, card]) => ({ ...seats[seat], card })), winner: seats[winner] };
}

/** The cards of an unfinished trick, in order. */
function readTrick(seats) {
  const leader = seats.find(({ number, card }) => card && !seats.at(number - 1).card);
  return leader ? inTurn(seats, leader.number).filter(({ card }) => card) : [];
}

/** For each finished deal, each seat's line of the score sheet. */
function readResults(seats) {
  const totals = seats.map(() => 0);
  return [...document.querySelectorAll("#sheet tbody tr")].map((row) =>
    seats.map(({ number, name }) => {
      const cell = row.cells[number + 1];
      const [tricks, bid] = within("bdi", cell).textContent.split("/");
      const score = Number(within("b", cell).textContent);
      return { name, tricks, bid, score, total: (totals[number] += score) };
    }),
  );
}

export function readTable() {
  const seats = readSeats();
  const { phase, active, turn, mine } = table.dataset;
  const dealer = seats.find((seat) => seat.deals);
  const results = readResults(seats);
  return {
    seats,
    dealer,
    results,
    deal: results.length + (phase === "scored" || phase === "over" ? 0 : 1),
    active: seats.find((seat) => seat.side === active),
    myTurn: mine === undefined ? null : turn,
    trump: within("#deal [data-suit]")?.dataset.suit,
    hand: [...table.querySelectorAll("#hand .card")].map((card) => card.dataset.move),
    trick: readTrick(seats),
    lastTrick: dealer ? readLastTrick(seats) : null,
  };
}
