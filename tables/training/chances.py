"""Refit and check the chances that hints give to bids: `python -m tables.training.chances`."""

import argparse
import json
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from tables.bots import steady
from tables.bots.reasons import chances
from tables.perspective import Perspective, perspective
from tables.rules.bidding import allowed_bids
from tables.rules.card_sources import Seeded
from tables.rules.house_rules import choices, with_options
from tables.rules.match import Match
from tables.rules.notation import PASS
from tables.rules.ruleset import RULESETS, Phase, Ruleset
from tables.rules.scoring import safe_tricks, side_tricks
from tables.training.arena import play_deal

TO_FIT, TO_CHECK = 2000, 1200
# The share of deals under house rules.
HOUSE_RULES = 0.25
# It keeps the weights of rare traits small.
RIDGE = 0.05
# In percent: where each band of stated chances ends.
BANDS = (20, 40, 60, 80, 100)


class Trial(NamedTuple):
    view: Perspective
    bid: int
    made: bool


def trials(game: Ruleset, seed: str) -> Iterator[Trial]:
    """In each deal, one seat makes a bid that a hint might name, and steady does all the rest."""
    for number in count():
        rng, ruleset = Random(f"{seed}:{number}"), game
        if rng.random() < HOUSE_RULES:
            rules = {name: rng.choice(values) for name, values in choices(game).items()}
            ruleset, _ = with_options(game, rules)
        match = Match(ruleset.default_length, Seeded(seed, str(number)).deal(ruleset, 1))
        turns = _bidding(match, rng)[:-1]
        match = rng.choice(turns)
        view = perspective(match, seat := match.deal.to_act or 0)
        bid = _quoted_bid(view, rng)
        match = _bidding(match.apply(str(bid)), rng)[-1]
        if not ruleset.bidding.auction or (match.deal.declarer, match.deal.contract) == (seat, bid):
            taken = play_deal(match, [steady.choose] * ruleset.seats, rng).deal.taken
            yield Trial(view, bid, side_tricks(ruleset, taken, seat) in safe_tricks(ruleset, bid))


def _bidding(match: Match, rng: Random) -> list[Match]:
    """The match at each turn to bid from now on, and once the bidding is over."""
    if match.deal.phase is not Phase.BID:
        return [match]
    call = steady.choose(perspective(match, match.deal.to_act), rng)
    return [match, *_bidding(match.apply(call), rng)]


def _quoted_bid(view: Perspective, rng: Random) -> int:
    """Steady's bid, the one that its pass declines, or a runner-up."""
    allowed, call = allowed_bids(view.ruleset, view.calls), steady.choose(view, rng)
    bid = allowed[0] if call == PASS else int(call)
    if view.ruleset.has_declarer and not view.ruleset.bidding.auction and rng.random() < 0.5:
        bid = round(steady.expected_tricks(view.ruleset, view.hand))
    return min(max(bid + rng.choice((-2, -1, 0, 0, 0, 0, 1, 1, 2)), allowed[0]), allowed[-1])


def fit(found: list[Trial]) -> list[float]:
    """Logistic regression, by Newton's method."""
    traits = np.array([chances.traits_of(view, bid) for view, bid, _ in found], float)
    made, weights = np.array([trial.made for trial in found]), np.zeros(traits.shape[1])
    for _ in range(25):
        stated = 1 / (1 + np.exp(-traits @ weights))
        curve = traits.T * stated * (1 - stated) @ traits + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curve, traits.T @ (made - stated) - RIDGE * weights)
    return [round(weight, 3) for weight in weights.tolist()]


def calibration(found: list[Trial]) -> list[tuple[float, float, int]]:
    """For each band that has bids: the mean stated percent, the percent made, and how many."""
    stated = np.array([chances.percent(chances.chance_of(view, bid)) for view, bid, _ in found])
    made, bands = 100 * np.array([trial.made for trial in found]), np.searchsorted(BANDS, stated)
    members = (bands == band for band in np.unique(bands))
    return [(stated[each].mean(), made[each].mean(), int(each.sum())) for each in members]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="keep the weights as they are")
    if not parser.parse_args().check:
        weights = {key: fit([*islice(trials(RULESETS[key], "fit"), TO_FIT)]) for key in RULESETS}
        file = Path(chances.__file__).with_name(chances.WEIGHTS_FILE)
        file.write_text(json.dumps(weights).replace("], ", "],\n ") + "\n", "utf-8")
    print("Stated percent / percent made (bids), on other deals than those fitted to")
    for key, game in RULESETS.items():
        bands = calibration([*islice(trials(game, "check"), TO_CHECK)])
        print(
            key, *(f"{stated:.0f} / {made:.0f} ({bids})" for stated, made, bids in bands), sep=" | "
        )


if __name__ == "__main__":
    main()
