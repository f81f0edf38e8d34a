// Leads the player through the scripts of tables/learn/lessons.py, and explains each trick.

import { Match } from "../engine/match.js";
import { find } from "../find.js";
import { rulesets } from "../offline/supplies.js";
import { Practice, after, steadyMove } from "../practice/table.js";
import { words } from "../practice/words.js";
import { stage, table } from "../table/elements.js";
import { sayPlainly } from "../table/notices.js";
import { finish } from "./finished.js";
import { whyTaken } from "./tricks.js";

/**
 * @typedef {{kind: "say" | "ask" | "other" | "playon" | "skip", moves: string[], words: string}} Step
 * @type {{variant: string, scripts: {dealer: number, hands: string[][], opening: string[], steps: Step[]}[]}}
 */
const { variant, scripts } = JSON.parse(find("#lesson").textContent);
const teaching = find("#teaching"), next = find("[data-send=read]"), progress = find("progress#progress");
// A double tap on Next must not skip a sentence.
const DOUBLE_TAP_MS = 400;

/** What is left of the present script. @type {Step[]} */
let steps = [];
let tricksExplained = 0;
let readAt = -Infinity;

/** @param {Match} match */
const hasNewTrick = ({ deal }) => deal.tricks.length > tricksExplained;
/** @param {Match} match */
const isReading = (match) => hasNewTrick(match) || !steps.length || ["say", "skip"].includes(steps[0].kind);

function advance() {
  steps.shift();
  progress.value += 1;
}

/** Ticks off the step that these moves complete. @param {Match} match @param {string[]} moves */
function made(match, moves) {
  const later = after(match, moves), { phase } = later.deal;
  const stillBurying = phase === "bury" && match.deal.phase === "bury";
  if (steps[0].kind === "playon" ? phase === "scored" : !stillBurying) advance();
  return later;
}

const practice = new Practice({
  holds: isReading,
  reply(match) {
    const move = steps[0].moves[0] ?? match.deal.legal().at(-1);
    made(match, [move]);
    return move;
  },
  play(match, moves) {
    if (steps[0].kind === "playon" || moves.every((move) => steps[0].moves.includes(move))) return made(match, moves);
    sayPlainly(words("not_taught"));
    return null;
  },
  dress({ data, contents }) {
    data["by-hand"] = "";
    contents.deal = words("title");
  },
  drawn(match) {
    const reading = isReading(match), [step] = steps;
    const text = hasNewTrick(match) ? whyTaken(match.deal) : step.words || words("watch");
    if (teaching.innerHTML !== text) teaching.innerHTML = text;
    next.hidden = !reading;
    if (reading) next.focus({ preventScroll: true });
    for (const button of table.querySelectorAll("button[data-move]")) {
      button.toggleAttribute("data-taught", !reading && step.kind === "ask" && step.moves.includes(button.dataset.move ?? ""));
    }
  },
  receive({ type }) {
    const { match } = practice, now = performance.now();
    if (type !== "read" || !match || !isReading(match) || now - readAt < DOUBLE_TAP_MS) return;
    readAt = now;
    goOn(match);
  },
});

/** @param {Match} match */
function goOn(match) {
  if (hasNewTrick(match)) tricksExplained += 1;
  else if (steps[0].kind === "skip") {
    advance();
    while (!match.deal.result) match = match.apply(steadyMove(match));
    tricksExplained = match.deal.tricks.length;
    return practice.start(match);
  } else advance();
  if (steps.length) practice.show();
  else startNextScript();
}

function startNextScript() {
  const script = scripts.shift();
  if (!script) return graduate();
  const { dealer, hands, opening } = script, game = rulesets[variant], handSize = hands[0].length;
  const ruleset = { ...game, handSize, bidding: { ...game.bidding, highestBid: handSize } };
  [steps, tricksExplained] = [script.steps, 0];
  stage.toggleAttribute("data-only-tricks", opening.length > 0);
  practice.start(after(Match.start(ruleset, game.defaultLength, dealer, hands), opening));
}

function graduate() {
  finish(variant);
  find("#graduation").hidden = false;
  stage.toggleAttribute("data-graduated");
  find("[data-real-match]").focus();
}

progress.max = scripts.flatMap((script) => script.steps).length;
progress.value = 0;
startNextScript();
