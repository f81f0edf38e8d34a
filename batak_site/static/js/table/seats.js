// Draws what each seat has on the felt: its fan of backs, its pile of tricks and its bid's pips.
// They all follow from numbers that frames carry anyway.

import { find } from "../find.js";

// From the middle of a full fan to its edge, in the steps of css/seats.css.
const HALF_FAN = 6;

/** Adds or removes backs, and leaves the others be. @param {Element} holder @param {number} count @param {(index: number) => number} place */
function stack(holder, count, place) {
  while (holder.children.length > count) holder.lastElementChild?.remove();
  while (holder.children.length < count) {
    const back = Object.assign(document.createElement("i"), { className: "card back" });
    const at = place(holder.children.length);
    back.style.setProperty("--at", String(at));
    back.style.zIndex = String(Math.round(at * 10));
    holder.append(back);
  }
}

/** A fan loses its outer cards first, and its inner ones lie further apart. @param {number} index @param {number} handSize */
const inFan = (index, handSize) => (index % 2 ? 1 : -1) * HALF_FAN * (Math.ceil(index / 2) / Math.floor(handSize / 2)) ** 0.75;

/** @param {HTMLElement} board */
export const tricksPlayedOn = (board) => [...board.querySelectorAll("[data-won]")].reduce((sum, each) => sum + Number(each.dataset.won), 0);

/**
 * How a side stands with `tricks` taken and `left` to play.
 * @param {string} safe Its range, such as "3–5", "3+" or "0". @param {number} tricks @param {number} left
 */
export function standingIn(safe, tricks, left) {
  const [fewest, most = safe.endsWith("+") ? Infinity : fewest] = safe.split("–").map(parseFloat);
  let state = tricks === most && left ? "brink" : "safe";
  if (tricks > most) state = "over";
  else if (tricks < fewest) state = tricks + left < fewest ? "under" : "short";
  return { fewest, most, state };
}

/** @param {HTMLElement} goal @param {DOMStringMap} plate @param {number} tricks @param {number} left */
function drawGoal(goal, { bid = "", safe }, tricks, left) {
  const { fewest, most, state } = standingIn(safe || `${bid}+`, tricks, left);
  const drawn = [tricks, bid, safe, state].join();
  if (goal.dataset.drawn === drawn) return;
  goal.dataset.drawn = drawn;
  goal.dataset.state = bid && safe ? state : "";
  if (!bid) return goal.replaceChildren();
  /** @param {number} at */
  const pip = (at) => (at < fewest ? (at < tricks ? "taken" : "owed") : at >= most ? "excess" : at < tricks ? "extra" : "spare");
  const pips = Array.from({ length: Math.max(most < Infinity ? most : fewest, tricks) }, (_, at) => `<i class="${pip(at)}"></i>`);
  goal.innerHTML = `<b>${safe || bid}</b><span>${pips.join("")}</span>`;
  goal.classList.toggle("made", tricks >= fewest);
}

/** @param {HTMLElement} board The table or the replay. @param {number} handSize */
export function drawSeats(board, handSize) {
  const dealt = Boolean(board.querySelector("[data-dealer]"));
  const tricksPlayed = tricksPlayedOn(board);
  for (const seat of board.querySelectorAll(".edge")) {
    const { won = 0, tricks = 0 } = seat.querySelector("[data-won]")?.dataset ?? {};
    const hasPlayed = !board.dataset.taker && board.querySelector(`#played-${seat.dataset.edge} .card`);
    const held = dealt && seat.dataset.edge !== "bottom" ? Math.max(0, handSize - tricksPlayed - (hasPlayed ? 1 : 0)) : 0;
    const backs = seat.querySelector(".backs");
    backs?.classList.toggle("replaced", Boolean(seat.querySelector(".laid-open .card")));
    if (backs) stack(backs, held, (index) => inFan(index, handSize));
    stack(find(".pile", seat), Number(won), (index) => index);
    drawGoal(find(".goal", seat), seat.querySelector("[data-bid]")?.dataset ?? {}, Number(tricks), handSize - tricksPlayed);
  }
}
