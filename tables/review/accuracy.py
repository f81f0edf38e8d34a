"""How near a player's decisions came to the best, on one scale for every game."""

from collections.abc import Sequence
from math import exp
from statistics import fmean

import numpy as np

from tables.bots.search.appraisal import Appraisal
from tables.rules.ruleset import Ruleset

# A mean shortfall of 0.01 costs about this many points of accuracy.
STEEPNESS = 5


def shortfall(ruleset: Ruleset, found: Appraisal) -> tuple[float, float]:
    """What the first move loses to the best: as a share of what was at stake, and in points.

    The best of several noisy results is flattered, so each half of the guesses picks the move that
    the other half measures. The points may therefore be below zero, and are for adding up.
    """
    halves = np.array_split(np.arange(found.worth.shape[1]), 2)
    picks = [int(found.worth[:, half].mean(axis=1).argmax()) for half in reversed(halves)]
    worth, points = (
        fmean((each[pick] - each[0])[half].mean() for pick, half in zip(picks, halves, strict=True))
        for each in (found.worth, found.points)
    )
    at_stake = max(float(found.worth.std()), ruleset.scoring.points_per_extra_trick, 1)
    return min(max(worth / at_stake, 0), 1), points


def accuracy_of(shortfalls: Sequence[float]) -> int:
    """From 1 to 100, for one decision or more."""
    return round(100 * exp(-STEEPNESS * fmean(shortfalls)))
