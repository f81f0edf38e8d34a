// The real board, run in this browser from any position, with the player in seat 0 and no clock.
// It saves nothing. A page extends templates/board/practice.html, and steers it with a guide:
//
//   const practice = new Practice({ reply: (match) => match.deal.legal()[0] });
//   practice.start(positionIn(record));

import { sortHand } from "../engine/cards.js";
import { Deal } from "../engine/deal.js";
import { Match, perspective } from "../engine/match.js";
import { readRecord, replay } from "../engine/record.js";
import { choose } from "../engine/steady.js";
import { MY_SEAT, chooserIn } from "../offline/game.js";
import { pauseAfter, sceneOf } from "../offline/scene.js";
import { clear, draw } from "../offline/screen.js";
import { stopWaiting, waitInSight } from "../offline/sight.js";
import { chosenPace, fitted, rulesets } from "../offline/supplies.js";
import { startBoard } from "../table/board.js";
import { stage } from "../table/elements.js";

/**
 * @typedef {object} Guide Each part is optional.
 * @property {(match: Match) => string} [reply] Another seat's move. Without it, steady's.
 * @property {(match: Match, moves: string[]) => Match?} [play] The match after the player's legal
 *   move, or the cards that they bury together. Null refuses them.
 * @property {(match: Match) => boolean} [holds] Whether nobody has the turn, and a finished trick
 *   stays on show, until `show` is called again.
 * @property {(scene: import("../offline/scene.js").Scene, match: Match) => void} [dress] It may change
 *   what is about to be drawn. With `data["by-hand"]`, a forced card does not play itself.
 * @property {(match: Match) => void} [drawn]
 * @property {(message: Message) => void} [receive] The press of a `[data-send]` button.
 */

// Longer than anyone waits, and short enough for setTimeout.
const HELD_MS = 2e9;
const ONE_ROW = 7;

/** The match after a record's last move. @param {unknown} record */
export const positionIn = (record) => replay(readRecord(record, rulesets));

/** Needs the game among the page's `bots`. @param {Match} match */
export const steadyMove = (match) => choose(perspective(match, Number(match.deal.toAct)), fitted[match.ruleset.key]);

/** @param {Match} match @param {string[]} moves */
export const after = (match, moves) => moves.reduce((before, move) => before.apply(move), match);

/** @param {Match} match @param {string} card */
function unburied({ length, deal, results }, card) {
  const hands = deal.hands.map((hand, seat) => (seat === MY_SEAT ? sortHand([...hand, card]) : hand));
  const [buried, moves] = [deal.buried, deal.moves].map((all) => all.filter((each) => each !== card));
  return new Match(length, Object.assign(new Deal(deal.ruleset, deal.dealer, hands), deal, { hands, buried, moves }), results);
}

export class Practice {
  /** @type {Match?} */ match = null;
  #version = 0;

  /** A page has one. @param {Guide} guide */
  constructor(guide) {
    this.guide = guide;
    startBoard((message) => {
      this.#receive(message);
      return true;
    });
  }

  /** Clears the table first, so nothing of the last position carries over. @param {Match} match */
  start(match) {
    const { seats, handSize } = match.ruleset;
    if (this.match) clear();
    Object.assign(stage.dataset, { seats, handSize });
    stage.toggleAttribute("data-short-hand", match.deal.hands[MY_SEAT].length <= ONE_ROW);
    this.match = match;
    this.#version += 1;
    this.show();
  }

  /** Goes on to a later position of the same deal. @param {Match} match */
  step(match) {
    const pause = pauseAfter(this.match ?? match, match);
    this.match = match;
    this.#version += 1;
    this.show(pause);
  }

  /** Draws the position, and lets the next seat play. @param {number} [pause] In seconds, after a step. */
  show(pause) {
    const { match, guide } = this, version = this.#version;
    stopWaiting();
    if (!match) return;
    const held = guide.holds?.(match), chooser = held ? null : chooserIn(match);
    const scene = sceneOf({ match, chooser, version, over: false }, false);
    scene.contents.next = "";
    if (held) scene.contents.choices = "";
    if (pause !== undefined) scene.data.pause = held ? HELD_MS : Math.round(pause * 1000);
    guide.dress?.(scene, match);
    draw(scene).then(() => version === this.#version && guide.drawn?.(match));
    if (chooser === null || chooser === MY_SEAT) return;
    const rotation = chosenPace().bots[match.deal.phase];
    const reply = () => this.step(match.apply((guide.reply ?? steadyMove)(match)));
    waitInSight(reply, ((pause ?? 0) + rotation[version % rotation.length]) * 1000);
  }

  /** @param {Message} message */
  #receive(message) {
    const { type, move = "", cards = [move], version } = message, { match, guide } = this;
    if (!match || !["move", "bury", "unbury"].includes(type)) return guide.receive?.(message);
    const { deal } = match;
    let next = null;
    if (version === this.#version && chooserIn(match) === MY_SEAT && !guide.holds?.(match)) {
      if (type === "unbury") next = deal.phase === "bury" && deal.buried.includes(move) ? unburied(match, move) : null;
      else if (cards.every((each) => deal.legal().includes(each))) next = (guide.play ?? after)(match, cards);
    }
    // Drawing the same view again is how the board learns of a refusal.
    if (next) this.step(next);
    else this.show();
  }
}
