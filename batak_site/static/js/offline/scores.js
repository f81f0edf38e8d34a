// The score sheet and a deal's outcome, as tables/board/scores.py draws them.

import { slamWinners } from "../engine/match.js";
import { sideTricks, termsOf } from "../engine/scoring.js";
import { fortunes, headline, sideName, tookTooMany, victory } from "./headlines.js";
import { hasUpperLimits } from "./ranges.js";
import { fill, pieces } from "./supplies.js";

/** @import {Result, View} from "./headlines.js" */

/** @param {number} score */
const signOf = (score) => (score < 0 ? "loss" : "gain");

/** @param {number} tricks @param {number | null} bid */
const countOf = (tricks, bid) => fill(bid === null ? "took" : "took_of_bid", { tricks, bid });

/** @param {View} view */
export function sheet({ ruleset, results, totals }) {
  const rows = results.map(({ bids, tricks, scores, trump, declarer }, at) => {
    const cells = ruleset.sides.map((side, seat) => fill("sheet_cell", {
      sign: signOf(scores[seat]),
      score: scores[seat],
      tricks: sideTricks(ruleset, tricks, seat),
      bid: bids[seat] ?? "",
      count: countOf(sideTricks(ruleset, tricks, seat), bids[seat]),
      badge: side.some((each) => each === declarer) ? fill("badge_declarer") : "",
    }));
    return fill("sheet_row", { number: at + 1, trump: pieces.suits[trump], cells: cells.join("") });
  });
  return fill("sheet", {
    names: ruleset.sides.map((side) => fill("sheet_name", { name: sideName(side) })).join(""),
    rows: rows.join(""),
    totals: ruleset.sides.map(([seat]) => fill("sheet_total", { total: totals[seat] })).join(""),
  });
}

/** How a side fared, and why. @param {View["ruleset"]} ruleset @param {Result} result @param {number} seat */
function verdict(ruleset, result, seat) {
  const bid = result.bids[seat], tricks = sideTricks(ruleset, result.tricks, seat);
  const { defendersNeed: need, pointsPerBidTrick } = ruleset.scoring;
  let stamp = fortunes(result)[seat], count = countOf(tricks, bid);
  let took = fill(bid === null ? "took" : "bid_and_took", { bid, tricks });
  if (bid === null && stamp && need > 1) took = count = fill("took_and_needed", { tricks, need });
  else if (bid !== null && hasUpperLimits(ruleset)) {
    count = took;
    if (stamp === "down") stamp = tookTooMany(ruleset, result, seat) ? "too_many" : "too_few";
  }
  const working = termsOf(ruleset, result, seat)
    .map((term) => (pointsPerBidTrick === 1 || bid === 0 ? term.pointsEach * term.tricks : `${term.pointsEach}×${term.tricks}`))
    .join(" + ");
  return { stamp: stamp && fill(`stamp_${stamp}`), count, took, working: working === `${result.scores[seat]}` ? "" : `${working} = ` };
}

/** @param {View} view @param {string[]} faces */
export function outcome(view, faces) {
  const { result, totals, places, ruleset, winners, dealNumber } = view;
  if (!result) return "";
  const over = winners.length > 0, news = headline(ruleset, result);
  const lines = [...ruleset.sides].sort(([a], [b]) => places[a] - places[b]).map((side) => {
    const [seat, ...partners] = side, score = result.scores[seat], face = side.map((each) => faces[each]).join("");
    const slots = {
      ...verdict(ruleset, result, seat),
      place: places[seat],
      fortune: over ? (winners.includes(seat) ? "won" : "lost") : fortunes(result)[seat],
      face: partners.length ? fill("side_faces", { faces: face }) : face,
      name: sideName(side),
      sign: signOf(score),
      score: score < 0 ? score : `+${score}`,
      before: totals[seat] - score,
      total: totals[seat],
    };
    let line = fill(over ? "podium_line" : "outcome_line", slots);
    for (const partner of partners) line = fill("partners_result", { ...slots, seat: partner, line });
    return { ...slots, seat, line };
  });
  return fill(over ? "match_ending" : "deal_ending", {
    title: over ? victory(winners) : fill("deal_scored", { number: dealNumber }),
    slam: slamWinners(view).length ? fill("slam", { tricks: ruleset.handSize }) : "",
    mood: news.fortune,
    faces: news.seats.map((seat) => faces[seat]).join(""),
    headline: news.text,
    aside: news.aside,
    rows: lines.map((line) => fill("result", line)).join(""),
    sums: lines.map((line) => fill("sum_row", line)).join(""),
  });
}
