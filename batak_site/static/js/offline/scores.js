// The score sheet and a deal's outcome, as tables/board/scores.py draws them.

import { sideTricks, termsOf } from "../engine/scoring.js";
import { fortunes, headline, victory } from "./headlines.js";
import { fill, pieces } from "./supplies.js";

/** @typedef {import("../engine/match.js").Perspective} View */

/** @param {number} score */
const signOf = (score) => (score < 0 ? "loss" : "gain");

/** @param {number} tricks @param {number | null} bid */
export const progress = (tricks, bid) => ({ tricks, bid: bid ?? "", count: bid === null ? tricks : `${tricks}/${bid}` });

/** @param {number} tricks @param {number | null} bid */
const countOf = (tricks, bid) => fill(bid === null ? "took" : "took_of_bid", { tricks, bid });

/** @param {View} view */
export function sheet({ ruleset, results, totals }) {
  const rows = results.map(({ bids, tricks, scores, trump, declarer }, at) => {
    const cells = scores.map((score, seat) => fill("sheet_cell", {
      sign: signOf(score),
      score,
      tricks: sideTricks(ruleset, tricks, seat),
      bid: bids[seat] ?? "",
      count: countOf(sideTricks(ruleset, tricks, seat), bids[seat]),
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

/** @param {View} view @param {string[]} faces */
export function outcome({ result, totals, places, ruleset, winners, dealNumber }, faces) {
  if (!result) return "";
  const over = winners.length > 0, news = headline(ruleset, result);
  const lines = [...places.keys()].sort((a, b) => places[a] - places[b]).map((seat) => {
    const bid = result.bids[seat], tricks = sideTricks(ruleset, result.tricks, seat);
    const score = result.scores[seat], fortune = fortunes(result)[seat];
    return {
      seat,
      place: places[seat],
      fortune: over ? (winners.includes(seat) ? "won" : "lost") : fortune,
      face: faces[seat],
      name: pieces.names[seat],
      stamp: fortune && fill(`stamp_${fortune}`),
      count: countOf(tricks, bid),
      took: fill(bid === null ? "took" : "bid_and_took", { bid, tricks }),
      arithmetic: termsOf(ruleset, result, seat).map((term) => `${term.pointsEach}×${term.tricks}`).join(" + "),
      sign: signOf(score),
      score: score < 0 ? score : `+${score}`,
      before: totals[seat] - score,
      total: totals[seat],
    };
  });
  return fill(over ? "match_ending" : "deal_ending", {
    title: over ? victory(winners) : fill("deal_scored", { number: dealNumber }),
    mood: news.fortune,
    faces: news.seats.map((seat) => faces[seat]).join(""),
    headline: news.text,
    aside: news.aside,
    rows: lines.map((line) => fill(over ? "podium_row" : "outcome_row", line)).join(""),
    sums: lines.map((line) => fill("sum_row", line)).join(""),
  });
}
