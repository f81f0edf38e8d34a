// Who made it, who went down and who won, as tables/board/headlines.py words it.

import { safeTricks, sideTricks } from "../engine/scoring.js";
import { fill, pieces } from "./supplies.js";

/**
 * @typedef {import("../engine/match.js").Perspective} View
 * @typedef {NonNullable<View["result"]>} Result
 */

/** @param {Result} result */
export const fortunes = ({ bids, scores }) =>
  scores.map((score, seat) => (score < 0 ? "down" : bids[seat] === null ? "" : "made"));

/** @param {View["ruleset"]} ruleset @param {Result} result @param {number} seat */
export const tookTooMany = (ruleset, { bids, tricks }, seat) =>
  sideTricks(ruleset, tricks, seat) > safeTricks(ruleset, Number(bids[seat]))[1];

/** @param {number[]} side */
export const sideName = (side) => (side.length > 1 ? listed(side) : pieces.names[side[0]]);

/** @param {number[]} seats */
const listed = (seats) => seats
  .map((seat) => fill("one_name", { name: pieces.names[seat] }))
  .reduce((first, last, at) => fill(at < seats.length - 1 ? "more_names" : "last_name", { first, last }));

/** @param {string} piece @param {number[]} seats */
const about = (piece, seats) => (seats.length ? fill(piece, { name: listed(seats) }) : "");

/** @param {View["ruleset"]} ruleset @param {Result} result */
export function headline(ruleset, result) {
  const fared = fortunes(result), seats = [...fared.keys()];
  const made = seats.filter((seat) => fared[seat] === "made");
  const fallen = seats.filter((seat) => fared[seat] === "down");
  const down = fallen.filter((seat) => result.bids[seat] !== null);
  const caught = fallen.filter((seat) => result.bids[seat] === null);
  if (made.length === seats.length) return { seats, fortune: "made", text: fill("all_made_it"), aside: "" };
  if (fallen.length === seats.length) return { seats, fortune: "down", text: fill("all_went_down"), aside: "" };
  const tookSome = caught.some((seat) => sideTricks(ruleset, result.tricks, seat));
  const aside = about(tookSome ? "took_too_few" : "took_none", caught);
  const fall = down.every((seat) => tookTooMany(ruleset, result, seat)) ? "took_too_many" : "went_down";
  return down.length
    ? { seats: down, fortune: "down", text: about(fall, down), aside: about("made_it", made) || aside }
    : { seats: made, fortune: "made", text: about("made_it", made), aside };
}

/** @param {number[]} winners */
export const victory = (winners) =>
  winners.length === 1 ? fill("match_won", { name: pieces.names[winners[0]] }) : about("side_won", winners);
