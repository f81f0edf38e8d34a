// The range of tricks that keeps a side safe, as tables/board/ranges.py words it.

import { safeTricks } from "../engine/scoring.js";
import { fill } from "./supplies.js";

/** @import {Ruleset} from "../engine/ruleset.js" */

/** @param {Ruleset} ruleset */
export const hasUpperLimits = ({ scoring }) => Boolean(scoring.overLimit || scoring.zeroBidPoints);

/** @param {Ruleset} ruleset @param {number?} bid */
export function safeRange(ruleset, bid) {
  if (bid === null) return ruleset.sides[0].length > 1 ? `${ruleset.scoring.defendersNeed}+` : "";
  if (!hasUpperLimits(ruleset)) return "";
  const [, most] = safeTricks(ruleset, bid);
  if (most === bid) return bid;
  return ruleset.scoring.overLimit ? `${bid}–${most}` : `${bid}+`;
}

/** @param {Ruleset} ruleset @param {number} bid */
export function rangedButton(ruleset, bid) {
  const [fewest, most] = safeTricks(ruleset, bid), { overLimit, zeroBidPoints: points } = ruleset.scoring;
  const zero = !bid && points, range = overLimit ? "range" : "open_range";
  const meaning = fill(`${zero ? "zero" : most === bid ? "exact_bid" : range}_means`, { fewest, most, points });
  return fill("ranged_bid_button", { move: bid, caption: zero ? `±${points}` : safeRange(ruleset, bid), meaning });
}
