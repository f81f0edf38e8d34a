// One go at a puzzle. Every verdict is read from its tree, which tables/puzzles/solutions.py describes.

import { sortHand } from "../engine/cards.js";
import { Deal } from "../engine/deal.js";
import { Match } from "../engine/match.js";
import { seatAfter } from "../engine/ruleset.js";
import { sideTricks } from "../engine/scoring.js";
import { Trick } from "../engine/tricks.js";
import { after, positionIn } from "../practice/table.js";

/**
 * @typedef {{[card: string]: [string, Tree] | string}} Tree
 * @typedef {{id: string, variant: string, record: unknown, tricks: number, need: number,
 *   answers: string[], ideas: string[], tree: Tree}} Puzzle
 */

/** @param {string} text @returns {string[]} */
const cardsIn = (text) => text.match(/../g) ?? [];

/** @param {Tree} tree @returns {string[]} */
function mainLine(tree) {
  const [card, branch] = Object.entries(tree).find(([, each]) => typeof each !== "string") ?? [];
  return card && Array.isArray(branch) ? [card, ...cardsIn(branch[0]), ...mainLine(branch[1])] : [];
}

/** The same position, with each hand holding what it goes on to play. @param {Match} match @param {string[]} play */
function laidOutFor({ length, deal }, play) {
  const { ruleset, dealer, trump } = deal, hands = deal.hands.map(() => /** @type {string[]} */ ([]));
  let { leader, cards } = deal.trick;
  for (const card of play) {
    hands[seatAfter(ruleset, leader, cards.length)].push(card);
    cards = [...cards, card];
    if (cards.length === ruleset.seats) [leader, cards] = [new Trick(leader, cards, ruleset.seats).winner(trump), []];
  }
  return new Match(length, Object.assign(new Deal(ruleset, dealer, hands), deal, { hands: hands.map(sortHand) }));
}

export class Attempt {
  /** @type {string[]} The player's own. */ cards = [];
  /** @type {string[]} Those that will be played without the player. */ coming = [];
  /** The last card, if it was right where another was wrong. */ praised = "";
  /** @type {{layout: Match, most: number}?} After a wrong card: a layout that beats it, and the most tricks to be had there. */
  refuted = null;

  /** @param {Puzzle} puzzle @param {boolean} shown Whether the solution plays itself. */
  constructor(puzzle, shown = false) {
    this.puzzle = puzzle;
    this.shown = shown;
    this.turn = puzzle.tree;
    this.start = positionIn(puzzle.record);
    if (shown) this.coming = mainLine(puzzle.tree);
  }

  get watching() {
    return this.shown || this.refuted !== null;
  }

  /** Since the start. @param {Match} match */
  taken({ deal, ruleset }) {
    return sideTricks(ruleset, deal.taken, 0) - sideTricks(ruleset, this.start.deal.taken, 0);
  }

  /** Whether the goal has been reached, or no longer can be. @param {Match} match */
  isOver(match) {
    const owed = this.puzzle.need - this.taken(match);
    return owed <= 0 || owed > match.ruleset.handSize - match.deal.tricks.length;
  }

  /** The match after the player's legal card. @param {Match} match @param {string} card */
  play(match, card) {
    const branch = this.turn[card];
    this.cards.push(card);
    if (typeof branch === "string") {
      this.coming = cardsIn(branch);
      const layout = laidOutFor(match, [card, ...this.coming]).apply(card);
      this.refuted = { layout, most: this.taken(after(layout, this.coming)) };
      return layout;
    }
    this.praised = Object.values(this.turn).some((each) => typeof each === "string") ? card : "";
    [this.coming, this.turn] = [cardsIn(branch[0]), branch[1]];
    return match.apply(card);
  }
}
