// A match as the table's fragments, as tables/board/scene.py and public.py draw them.

import { perspective } from "../engine/match.js";
import { MY_SEAT } from "./game.js";
import { choices, hand, limits, prompt } from "./personal.js";
import { outcome, progress, sheet } from "./scores.js";
import { fill, fillCard, pieces } from "./supplies.js";

/**
 * @typedef {import("../engine/match.js").Perspective} View
 * @typedef {{data: Record<string, unknown>, contents: Record<string, string>}} Scene
 */

/** The data attributes of #table, and each element's content. @param {import("./game.js").Game} game @returns {Scene} */
export function sceneOf({ match, version, over }) {
  const view = perspective(match, MY_SEAT);
  const sides = view.ruleset.clockwise ? ["bottom", "left", "top", "right"] : ["bottom", "right", "top", "left"];
  const last = view.tricks.at(-1);
  const onTable = view.trick.cards.length ? view.trick : last;
  const played = new Map(onTable?.plays());
  /** @type {Scene["contents"]} */
  const contents = {
    deal: dealSummary(view),
    sheet: sheet(view),
    outcome: outcome(view),
    "last-trick": last
      ? fill("last_trick", { plays: last.plays().map((play) => play.join(":")).join(" "), winner: last.winner(view.trump) })
      : fill("no_last_trick"),
    prompt: prompt(view),
    hand: hand(view),
    choices: choices(view),
    next: view.result ? fill("next_deal") : "",
  };
  sides.forEach((side, seat) => {
    const card = played.get(seat);
    contents[`seat-${side}`] = plate(view, seat);
    contents[`tally-${side}`] = tally(view, seat);
    contents[`played-${side}`] = card ? fillCard("played_card", card) : "";
  });
  /** @type {Scene["data"]} */
  const data = { version, phase: over ? "over" : view.phase, turn: version, seat: MY_SEAT };
  if (onTable?.cards.length === view.ruleset.seats) data.taker = sides[onTable.winner(view.trump)];
  if (view.toAct !== null) data.active = sides[view.toAct];
  if (view.toAct === MY_SEAT) data.mine = limits(view);
  return { data, contents };
}

/** @param {View} view */
export function dealSummary({ ruleset, dealNumber: number, length, trump }) {
  let piece = number <= length ? "deal_of" : "deal_extra";
  if (ruleset.lengthOption === "target") piece = "deal_to_target";
  return fill(piece, { number, length }) + (trump ? fill("trump", { suit: pieces.inline[trump] }) : "");
}

/** @param {View} view @param {number} seat */
function plate({ dealer, declarer, totals, phase, calls, contract, ruleset }, seat) {
  const last = phase === "bid" ? undefined : calls.filter((call) => call.seat === seat).pop();
  return fill("plate", {
    seat,
    initial: pieces.initials[seat],
    name: pieces.names[seat],
    call: last ? (last.bid ?? "pass") : "",
    bid: (ruleset.bidding.auction ? (seat === declarer ? contract : null) : last?.bid) ?? "",
    tag: seat === MY_SEAT ? "" : pieces.botTag,
    badges: (seat === dealer ? fill("badge_dealer") : "") + (seat === declarer ? fill("badge_declarer") : ""),
    total: totals[seat],
  });
}

/** @param {View} view @param {number} seat */
function tally({ calls, declarer, contract, trump, ruleset, taken }, seat) {
  const bid = seat === declarer ? contract : calls.filter((call) => call.seat === seat).pop()?.bid;
  if (!trump) return bid === undefined ? "" : fill(bid ? "tally_bid" : "tally_passed", { bid });
  const tricks = taken[seat];
  if (!bid || (ruleset.bidding.auction && seat !== declarer)) return fill("tally_tricks", { ...progress(tricks, null), standing: "" });
  return fill("tally_tricks", { ...progress(tricks, bid), standing: tricks >= bid ? "made" : "" });
}
