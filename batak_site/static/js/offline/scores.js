// The score sheet and a deal's outcome, as tables/board/scores.py draws them.

import { sideTricks, termsOf } from "../engine/scoring.js";
import { fill, pieces } from "./supplies.js";

/** @typedef {import("../engine/match.js").Perspective} View */

/** @param {number} score */
const signOf = (score) => (score < 0 ? "loss" : "gain");

/** @param {number} tricks @param {number | null} bid */
export const progress = (tricks, bid) => ({ tricks, bid: bid ?? "", count: bid === null ? tricks : `${tricks}/${bid}` });

/** @param {View} view */
export function sheet({ ruleset, results, totals }) {
  const rows = results.map(({ bids, tricks, scores, trump, declarer }, at) => {
    const cells = scores.map((score, seat) => fill("sheet_cell", {
      sign: signOf(score),
      score,
      ...progress(sideTricks(ruleset, tricks, seat), bids[seat]),
      badge: seat === declarer ? fill("badge_declarer") : "",
    }));
    return fill("sheet_row", { number: at + 1, trump: pieces.suits[trump], cells: cells.join("") });
  });
  return fill("sheet", {
    names: totals.map((_, seat) => fill("sheet_name", { name: pieces.names[seat] })).join(""),
    rows: rows.join(""),
    totals: totals.map((total) => fill("sheet_total", { total })).join(""),
  });
}

/** @param {View} view */
export function outcome({ result, totals, places, ruleset, winners, dealNumber }) {
  if (!result) return "";
  const rows = [...places.keys()].sort((a, b) => places[a] - places[b]).map((seat) => {
    const bid = result.bids[seat], tricks = sideTricks(ruleset, result.tricks, seat), score = result.scores[seat];
    return fill("outcome_row", {
      seat,
      place: places[seat],
      name: pieces.names[seat],
      took: fill(bid === null ? "took" : "bid_and_took", { bid, tricks }),
      sign: signOf(score),
      arithmetic: termsOf(ruleset, result, seat).map((term) => `${term.pointsEach}×${term.tricks}`).join(" + "),
      score: score < 0 ? score : `+${score}`,
      total: totals[seat],
    });
  });
  const title = winners.length
    ? fill("match_won", { name: winners.map((seat) => pieces.names[seat]).join(" &amp; ") })
    : fill("deal_scored", { number: dealNumber });
  return fill("outcome", { title, rows: rows.join("") });
}
