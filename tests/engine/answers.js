// Answers the questions of asking.py with the browser's engine.

import { text } from "node:stream/consumers";

import { Match, perspective } from "../../batak_site/static/js/engine/match.js";
import { readRecord, replay, writeRecord } from "../../batak_site/static/js/engine/record.js";
import { termsOf } from "../../batak_site/static/js/engine/scoring.js";
import { commitmentTo, shuffledDeal } from "../../batak_site/static/js/engine/shuffle.js";
import { choose } from "../../batak_site/static/js/engine/steady.js";
import { mayWantFewer, sweepingCard } from "../../batak_site/static/js/engine/sweep.js";
import { duties } from "../../batak_site/static/js/engine/tricks.js";
import { verdictOn } from "../../batak_site/static/js/shuffle/verdict.js";

const { numbers, question, subjects } = JSON.parse(await text(process.stdin));
const read = (data) => readRecord(data, numbers.rulesets);

/** The match before each move of a record, and after each deal's last. */
function* statesOf(data) {
  const { ruleset, length, deals } = read(data);
  let match;
  for (const { dealer, hands, moves } of deals) {
    yield (match = match ? match.nextDeal(hands) : Match.start(ruleset, length, dealer, hands));
    for (const move of moves) yield (match = match.apply(move));
  }
}

/** Null if it is refused. A TypeError or the like is no refusal, but a fault of the engine. */
function unlessRefused(attempt) {
  try {
    return attempt();
  } catch (error) {
    if (error.constructor !== Error) throw error;
    return null;
  }
}

const refuses = (match, move) => !unlessRefused(() => match.apply(move));

function dutiesIn({ ruleset, phase, hands, toAct, trick, trump, trumpPlayed }) {
  const binding = phase === "play" ? duties(ruleset, hands[toAct], trick, trump, trumpPlayed) : [];
  return binding.map(({ reason, about }) => `${reason}:${about}`);
}

const QUESTIONS = {
  shuffle: ([variant, seed, salt, number]) => [
    commitmentTo(seed),
    shuffledDeal(numbers.rulesets[variant], { seed, salt }, number),
  ],

  verdict: ([data, sizes, kept]) => verdictOn(data, sizes, kept).verdict,

  rewrite: (data) => writeRecord(read(data)),

  verify(data) {
    const match = unlessRefused(() => replay(read(data)));
    if (!match) return { valid: false };
    const { results, totals, winners, deal } = match;
    const deals = results.map(({ bids, ...shown }) => shown);
    return { valid: true, deals, totals, winner: winners[0] ?? null, winners, to_act: deal.toAct, legal: deal.legal() };
  },

  refusals: ([data, moves]) => moves.map(refuses.bind(null, replay(read(data)))),

  // Every state is made before any is looked at, so a move that changed an earlier one would show.
  course: ([data, attempts]) =>
    [...statesOf(data)].map((match, at) => {
      const { ruleset, totals, winners, places, deal } = match;
      const { phase, toAct, chooser, result } = deal;
      const terms = result && totals.map((_, seat) => termsOf(ruleset, result, seat).map(Object.values));
      const standing = result && [result, terms, totals, winners, places];
      return [phase, toAct, chooser, deal.legal().join(" "), dutiesIn(deal), refuses(match, attempts[at]), standing];
    }),

  views: ([data, seat]) => [...statesOf(data)].map((match) => perspective(match, seat)),

  sweeps: (data) =>
    [...statesOf(data)]
      .filter(({ deal }) => deal.phase === "play")
      .map((match) => sweepingCard(perspective(match, match.deal.chooser)) ?? null),

  wantsFewer: (data) =>
    [...statesOf(data)]
      .filter(({ deal }) => deal.phase === "play")
      .map((match) => mayWantFewer(perspective(match, match.deal.chooser))),

  steady: (data) =>
    [...statesOf(data)]
      .filter(({ deal }) => !deal.result)
      .map((match) =>
        [match.deal.toAct, match.deal.chooser].map((seat) =>
          choose(perspective(match, seat), numbers.fitted[data.variant]))),
};

process.stdout.write(JSON.stringify(subjects.map(QUESTIONS[question])));
