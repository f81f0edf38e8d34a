// Draws what each seat has on the felt: its fan of backs, its pile of tricks and its bid's pips.
// They all follow from numbers that frames carry anyway.

import { find } from "../find.js";

const FAN_STEPS = 12;

/** Adds or removes backs, leaving the others as they lie. @param {Element} holder @param {number} count @param {(at: number) => number} place */
function stack(holder, count, place) {
  if (holder.children.length === count) return;
  while (holder.children.length > count) holder.lastElementChild?.remove();
  while (holder.children.length < count) holder.append(Object.assign(document.createElement("i"), { className: "card back" }));
  holder.querySelectorAll("i").forEach(({ style }, at) => style.setProperty("--at", String(place(at))));
}

/** @param {HTMLElement} goal @param {number?} bid @param {number} tricks */
function drawGoal(goal, bid, tricks) {
  if (goal.dataset.drawn === `${tricks}/${bid}`) return;
  goal.dataset.drawn = `${tricks}/${bid}`;
  if (bid === null) return goal.replaceChildren();
  const pips = Array.from({ length: Math.max(bid, tricks) }, (_, at) =>
    `<i class="${at >= bid ? "extra" : at < tricks ? "taken" : "owed"}"></i>`);
  goal.innerHTML = `<b>${bid}</b><span>${pips.join("")}</span>`;
  goal.classList.toggle("made", tricks >= bid);
}

/** @param {HTMLElement} board The table or the replay. @param {number} handSize */
export function drawSeats(board, handSize) {
  const dealt = Boolean(board.querySelector("[data-dealer]"));
  const tricksPlayed = [...board.querySelectorAll("[data-won]")].reduce((sum, each) => sum + Number(each.dataset.won), 0);
  for (const seat of board.querySelectorAll(".edge")) {
    const { won = 0, tricks = 0 } = seat.querySelector("[data-won]")?.dataset ?? {};
    const bid = seat.querySelector("[data-bid]")?.dataset.bid;
    const hasPlayed = !board.dataset.taker && board.querySelector(`#played-${seat.dataset.edge} .card`);
    const held = dealt && seat.dataset.edge !== "bottom" ? Math.max(0, handSize - tricksPlayed - (hasPlayed ? 1 : 0)) : 0;
    const backs = seat.querySelector(".backs");
    backs?.classList.toggle("replaced", Boolean(seat.querySelector(".laid-open .card")));
    // A fan is never wider than a full hand's, and its cards spread out as they go.
    if (backs) stack(backs, held, (at) => (at - (held - 1) / 2) * Math.min(2.4, FAN_STEPS / Math.max(held - 1, 1)));
    stack(find(".pile", seat), Number(won), (at) => at);
    drawGoal(find(".goal", seat), bid ? Number(bid) : null, Number(tricks));
  }
}
