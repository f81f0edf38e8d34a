"""Measure the steady bot through the real engine: `python -m tables.training.measure`."""

import argparse
from collections.abc import Sequence
from random import Random
from statistics import fmean, stdev
from time import process_time

from tables.bots import steady
from tables.bots.estimate import best_trump
from tables.bots.fitted import FITTED
from tables.bots.holdings import holdings_of
from tables.bots.levels import Bot
from tables.perspective import Perspective, perspective
from tables.rules.cards import SEATS
from tables.rules.deal import Phase
from tables.rules.match import Match
from tables.rules.notation import Move
from tables.rules.ruleset import RULESETS, Ruleset
from tables.rules.scoring import DealResult
from tables.rules.shuffle import deal_hands


def random_cards(view: Perspective, rng: Random) -> Move:
    return rng.choice(view.legal) if view.phase is Phase.PLAY else steady.choose(view, rng)


def first_deal(ruleset: Ruleset, seed: str, number: int) -> Match:
    hands = deal_hands(seed, "", number)
    return Match.start(ruleset, ruleset.default_length, number % SEATS, hands)


def play_deal(match: Match, bots: Sequence[Bot], rng: Random) -> DealResult:
    while (seat := match.deal.to_act) is not None:
        match = match.apply(bots[seat](perspective(match, seat), rng))
    return match.results[-1]


def duplicate_gains(ruleset: Ruleset, rival: Bot, seed: str, deals: int) -> list[float]:
    """For each deal, the points that `rival` gains on steady in its place, over the four seats."""
    rng, gains = Random(seed), []
    for number in range(deals):
        match = first_deal(ruleset, seed, number)
        par, gain = play_deal(match, [steady.choose] * SEATS, rng).scores, 0
        for seat in range(SEATS):
            bots = [rival if other == seat else steady.choose for other in range(SEATS)]
            gain += play_deal(match, bots, rng).scores[seat] - par[seat]
        gains.append(gain / SEATS)
    return gains


def estimate_errors(ruleset: Ruleset, seed: str, deals: int) -> list[float]:
    """The tricks that each declarer took, less those that it expected."""
    errors = []
    for number in range(deals):
        match = first_deal(ruleset, seed, number)
        result = play_deal(match, [steady.choose] * SEATS, Random(seed))
        hand = holdings_of(match.deal.hands[result.declarer])
        expected = best_trump(FITTED[ruleset.key].tricks, hand)[1]
        errors.append(result.tricks[result.declarer] - expected)
    return errors


def microseconds_a_decision(ruleset: Ruleset, seed: str) -> float:
    rng, views = Random(seed), []
    for number in range(100):
        match = first_deal(ruleset, seed, number)
        while (seat := match.deal.to_act) is not None:
            views.append(perspective(match, seat))
            match = match.apply(steady.choose(views[-1], rng))
    start = process_time()
    for view in views:
        steady.choose(view, rng)
    return (process_time() - start) / len(views) * 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="measure")
    parser.add_argument("--deals", type=int, default=1000)
    options = parser.parse_args()
    if options.deals < 2:
        parser.error("--deals must be at least 2")
    for key, ruleset in RULESETS.items():
        gains = duplicate_gains(ruleset, random_cards, options.seed, options.deals)
        interval = 1.96 * stdev(gains) / len(gains) ** 0.5
        errors = estimate_errors(ruleset, options.seed, options.deals)
        print(f"{key}: random cards lose {-fmean(gains):.1f} ± {interval:.1f} points a deal")
        print(f"  estimate: off by {fmean(map(abs, errors)):.2f} tricks, bias {fmean(errors):+.2f}")
        print(f"  {microseconds_a_decision(ruleset, options.seed):.0f} µs a decision")


if __name__ == "__main__":
    main()
