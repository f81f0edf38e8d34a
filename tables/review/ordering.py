"""The accuracy of each level of bot, and of random play, to show that it puts them in order.

Run with `python -m tables.review.ordering`. Every level plays the same cards among `steady` bots.
"""

import argparse
from itertools import pairwise
from random import Random
from statistics import fmean, stdev

from tables.bots.levels import LEVELS, Bot
from tables.perspective import Perspective
from tables.review.accuracy import accuracy_of
from tables.review.blunders import play
from tables.review.decisions import decisions_in
from tables.review.judging import weigh
from tables.rules.notation import Move
from tables.rules.ruleset import RULESETS, Ruleset

# In classic, a target that a good player takes about this many deals to reach.
POINTS_A_DEAL = 25


def at_random(view: Perspective, rng: Random) -> Move:
    return rng.choice(view.legal)


PLAYERS: dict[str, Bot] = {
    **{level: LEVELS[level] for level in ("expert", "steady", "easy")},
    "random": at_random,
}


def accuracies(ruleset: Ruleset, bot: Bot, matches: int, deals: int, seed: str) -> list[int]:
    length = deals * (POINTS_A_DEAL if ruleset.length_option == "target" else 1)
    found = []
    for number in range(matches):
        seat = number % ruleset.seats
        record, results, _ = play(ruleset, length, f"{seed}:{number}", seat, False, bot)
        decisions = [
            decision
            for deal in range(1, len(results) + 1)
            for decision in decisions_in(record, results, deal, seat)
        ]
        found.append(accuracy_of([each.shortfall for each in weigh(decisions)]))
    return found


def with_error(figures: list[int]) -> str:
    return f"{fmean(figures):.1f} ± {stdev(figures) / len(figures) ** 0.5:.1f}"


def report(title: str, by_player: dict[str, list[int]]) -> None:
    print(title)
    for name, figures in by_player.items():
        print(f"  {name}: {with_error(figures)}")
    for (name, figures), (lower, others) in pairwise(by_player.items()):
        gaps = [one - other for one, other in zip(figures, others, strict=True)]
        print(f"  {name} over {lower}: {with_error(gaps)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=8, help="of each game, for each level")
    parser.add_argument("--deals", type=int, default=4, help="in a match")
    parser.add_argument("--game", nargs="+", choices=RULESETS, default=list(RULESETS))
    parser.add_argument("--player", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--seed", default="accuracy")
    options = parser.parse_args()
    if options.matches < 2 or options.deals < 1:
        parser.error("--matches must be 2 or more, and --deals 1 or more")
    print("Each figure is a mean over matches, with its standard error.")
    in_all: dict[str, list[int]] = {name: [] for name in PLAYERS if name in options.player}
    for game in options.game:
        found = {
            name: accuracies(RULESETS[game], bot, options.matches, options.deals, options.seed)
            for name, bot in PLAYERS.items()
            if name in in_all
        }
        report(game, found)
        for name, figures in found.items():
            in_all[name] += figures
    report("all games", in_all)


if __name__ == "__main__":
    main()
