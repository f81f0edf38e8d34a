// Explaining a trick, in the sentences of templates/learn/lesson.html.

import { ofSuit, rankOf } from "../engine/cards.js";
import { MY_SEAT } from "../offline/game.js";
import { pieces } from "../offline/supplies.js";
import { words } from "../practice/words.js";

/** Who took the last trick, and why. @param {import("../engine/deal.js").Deal} deal */
export function whyTaken({ tricks, trump }) {
  const trick = tricks[tricks.length - 1], winner = trick.winner(trump);
  const best = new Map(trick.plays()).get(winner) ?? "";
  const higher = trick.cards.find((card) => rankOf(card) > rankOf(best)) ?? "";
  let why = higher ? "off_suit" : "highest";
  if (best[0] === trump) why = ofSuit(trick.cards, trump).length > 1 ? "best_trump" : "only_trump";
  const who = words(winner === MY_SEAT ? "you_took" : "other_took", { name: pieces.names[winner] });
  return `<b>${who}</b> ${words(why, { card: pieces.inline[best], higher: pieces.inline[higher] })}`;
}
