"""Refit the expert's chances of winning from given totals: `python -m tables.training.drift`."""

import json
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

import numpy as np

from tables.bots import search, steady
from tables.bots.search.stakes import DRIFT_FILE, chances
from tables.rules.match import Match
from tables.rules.ruleset import RULESETS, Ruleset
from tables.rules.shuffle import deal_hands
from tables.training.arena import play_deal

DEALS = 4000


def fit_drift(ruleset: Ruleset, deals: int) -> tuple[float, float]:
    """The drift under which the winners of steady's matches are likeliest."""
    rows: list[tuple[int, ...]] = []
    sides, bots = len(ruleset.sides), [steady.choose] * ruleset.seats
    while len(rows) < deals:
        seed, standings = f"drift:{len(rows)}:{deals}", []
        hands = partial(deal_hands, seed, "", seats=ruleset.seats, hand_size=ruleset.hand_size)
        match = Match.start(ruleset, ruleset.default_length, 0, hands(1))
        while (match := play_deal(match, bots, Random(0))).winner is None:
            standings.append((*match.totals[:sides], match.deal_number))
            match = match.next_deal(hands(match.deal_number + 1))
        rows += [(*standing, match.winner) for standing in standings or [(0,) * (sides + 1)]]
    totals, played, winners = np.hsplit(np.array(rows), [sides, sides + 1])

    def likelihood(drift: tuple[float, float]) -> float:
        found = chances(ruleset, ruleset.default_length, totals, played, drift)
        return float(np.log(np.take_along_axis(found, winners, axis=1) + 1e-4).sum())

    return max(product(range(2, 40), range(4, 90, 2)), key=likelihood)


if __name__ == "__main__":
    drifts = {key: fit_drift(game, DEALS) for key, game in RULESETS.items()}
    Path(search.__file__).with_name(DRIFT_FILE).write_text(json.dumps(drifts) + "\n", "utf-8")
    print(drifts)
