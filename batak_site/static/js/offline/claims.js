// "The rest are mine", as tables/steps/claims.py and tables/board/claims.py have it.

import { perspective } from "../engine/match.js";
import { mayWantFewer, sweepingCard } from "../engine/sweep.js";
import { MY_SEAT } from "./game.js";
import { arrange } from "./personal.js";
import { fill, fillCard, pieces } from "./supplies.js";

/** @typedef {import("./game.js").Game} Game */

/** @param {import("../engine/match.js").Perspective} view */
export const mayClaim = (view) =>
  view.chooser === view.seat && view.ruleset.handSize - view.tricks.length > 1 && Boolean(sweepingCard(view)) && !mayWantFewer(view);

/** The game once a true claim has been played out. @param {Game} game */
export function playedOut(game) {
  const sweeper = game.match.deal.toAct;
  while (!game.match.deal.result) {
    const { match } = game;
    const card = match.deal.toAct === sweeper ? sweepingCard(perspective(match, MY_SEAT)) : match.deal.legal().at(-1);
    game = game.after(card ?? "");
  }
  return game;
}

/**
 * @param {{data: Record<string, unknown>, contents: Record<string, string>}} scene
 * @param {Game} game The one that the scene shows.
 */
export function withCardsShown({ data: { mine, active, ...data }, contents }, { match }) {
  const cards = arrange(match.deal.hands[MY_SEAT]).map((card) => fill("claimed_card", { card: fillCard("face", card) }));
  const claim = fill("claimed", { name: pieces.names[MY_SEAT], cards: cards.join("") });
  return { data, contents: { ...contents, claim, hand: "", prompt: "" } };
}
