// Puzzles on the practice board, one after another, from any source.

import { find } from "../find.js";
import { MY_SEAT, chooserIn } from "../offline/game.js";
import { waitInSight } from "../offline/sight.js";
import { chosenPace, fillCard, pieces } from "../offline/supplies.js";
import { Practice } from "../practice/table.js";
import { play } from "../signals.js";
import { stage } from "../table/elements.js";
import { Attempt } from "./attempt.js";
import { factsOf } from "./facts.js";
import { words } from "../practice/words.js";

/**
 * @typedef {import("./attempt.js").Puzzle} Puzzle
 * @typedef {import("../engine/match.js").Match} Match
 * @typedef {object} Source
 * @property {(puzzle: Puzzle, cards: string[]) => void} report Called once for each puzzle, as its first try ends.
 * @property {() => Promise<Puzzle?>} next
 */

// The time to read a verdict, in pauses after a trick.
const READING_TRICKS = 2;

/** @param {Attempt} attempt @param {Match} match @returns {[state: string, headline: string, detail: string]} */
function commentary(attempt, match) {
  const { puzzle: { variant, tricks, need, ideas, answers }, refuted, praised } = attempt;
  const named = (name = "", card = "") => words(name, { card: fillCard("named_card", card, { suit: pieces.suits[card[0]] }) });
  const tags = ideas.map((each) => `<b data-idea="${each}">${words(`idea-${each}`)}</b>`);
  const lesson = `${tags.join(" ")} ${words(`why-${ideas[0]}`)}`;
  if (refuted) return ["wrong", named("wrong", attempt.cards.at(-1)), words("refuted", { most: refuted.most, need })];
  if (attempt.shown) return ["solution", named("solution", answers[0]), lesson];
  if (attempt.isOver(match)) return ["solved", words("solved"), lesson];
  const { duties, openHand } = match.ruleset;
  const rules = `<b>${words(variant)}:</b> ${openHand ? words("both-hands") : ""} ${words(duties.mustBeat ? "strict" : "free")}`;
  return ["open", words(need === tricks ? "goal-all" : `goal-${tricks}`, { need }), praised ? named("right", praised) : rules];
}

/** Writing the same words again would have a screen reader repeat them. */
const written = new Map();
/** @param {string} selector @param {string} markup */
function write(selector, markup) {
  if (written.get(selector) !== markup) find(selector).innerHTML = markup;
  written.set(selector, markup);
}

/** @param {Puzzle} first @param {Source} source */
export function runPuzzles(first, source) {
  let attempt = new Attempt(first), reported = false, leaving = false;
  // Before cards start to play themselves, there is a verdict to read.
  let reading = false;
  const nextCard = () => String(attempt.coming.shift());

  const practice = new Practice({
    reply: nextCard,
    play(match, [card]) {
      if (attempt.watching) return null;
      const next = attempt.play(match, card);
      reading = attempt.watching;
      return next;
    },
    holds: (match) => reading || attempt.isOver(match),
    dress({ data, contents }, match) {
      Object.assign(contents, { outcome: "", sheet: "" });
      data.phase = "play";
      if (match.ruleset.openHand) data.open = "top";
      if (attempt.watching || attempt.isOver(match)) {
        delete data.mine;
        contents.prompt = "";
        for (const id of ["hand", "open-top"]) contents[id] &&= contents[id].replaceAll('aria-disabled="false"', 'aria-disabled="true"');
      }
      describe(match);
    },
    drawn(match) {
      if (!attempt.watching || attempt.isOver(match)) return;
      const { trick, bots } = chosenPace(), pause = bots.play[0] + (match.deal.trick.cards.length ? 0 : trick);
      if (reading) waitInSight(goOn, READING_TRICKS * trick * 1000);
      else if (chooserIn(match) === MY_SEAT) waitInSight(() => practice.step(match.apply(nextCard())), pause * 1000);
    },
    async receive({ type }) {
      if (type === "again" || type === "solution") {
        if (type === "solution") report();
        begin(attempt.puzzle, type === "solution");
      } else if (type === "onward" && reported && !leaving) {
        leaving = true;
        const puzzle = await source.next();
        leaving = false;
        if (!puzzle) return;
        reported = false;
        begin(puzzle);
      }
    },
  });

  function goOn() {
    reading = false;
    practice.show();
  }

  function report() {
    if (!reported) source.report(attempt.puzzle, attempt.cards);
    reported = true;
  }

  /** @param {Match} match */
  function describe(match) {
    const [state, headline, detail] = commentary(attempt, match), { id, need } = attempt.puzzle;
    const justSolved = state === "solved" && stage.dataset.puzzleState !== state;
    if (state !== "open") report();
    Object.assign(stage.dataset, { puzzle: id, puzzleState: state });
    write("#headline", headline);
    write("#detail", detail);
    write("#owed", Array.from({ length: need }, (_, at) => `<i${at < attempt.taken(match) ? " data-taken" : ""}></i>`).join(""));
    const { markup, across } = factsOf(match, attempt.refuted?.layout);
    write("#facts", markup);
    find("#facts").style.setProperty("--across", String(across));
    find("#onward").hidden = state === "open";
    if (!justSolved) return;
    play("made", { delayMs: 300 });
    find("[data-send=onward]").focus({ preventScroll: true });
  }

  /** @param {Puzzle} puzzle */
  function begin(puzzle, shown = false) {
    attempt = new Attempt(puzzle, shown);
    reading = shown;
    practice.start(attempt.start);
  }

  begin(first);
}
