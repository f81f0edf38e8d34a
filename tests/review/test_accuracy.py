from statistics import fmean

import numpy as np
import pytest

from tables.bots.search.appraisal import Appraisal
from tables.review.accuracy import accuracy_of, shortfall
from tables.review.ordering import PLAYERS, accuracies
from tables.rules.ruleset import IHALELI


def appraised(*rows):
    points = np.array(rows, float)
    return Appraisal(tuple("abcdef"[: len(rows)]), points, points, points)


def test_the_best_move_is_perfect_and_a_blunder_counts_once():
    luck = np.tile([-10, 10], 50)
    assert shortfall(IHALELI, appraised(luck + 5, luck)) == (0, 0)
    assert shortfall(IHALELI, appraised(luck - 500, luck)) == (1, 500)
    assert (accuracy_of([0, 0]), accuracy_of([0] * 9 + [1])) == (100, 61)


def test_the_scale_of_a_games_points_changes_no_shortfall():
    luck = np.tile([-10, 10], 50)
    small, large = (shortfall(IHALELI, appraised(k * (luck - 2), k * luck))[0] for k in (1, 10))
    assert small == pytest.approx(large) == pytest.approx(0.2, abs=0.01)


def test_noise_among_equal_moves_adds_up_to_no_loss():
    samples = np.random.default_rng(0).normal(scale=20, size=(400, 6, 160))
    flattered = fmean(rows.mean(axis=1).max() - rows[0].mean() for rows in samples)
    assert abs(fmean(shortfall(IHALELI, appraised(*rows))[1] for rows in samples)) < flattered / 8


@pytest.mark.slow
def test_accuracy_orders_the_levels_and_random_play():
    means = [fmean(accuracies(IHALELI, bot, 4, 4, "test")) for bot in PLAYERS.values()]
    assert means == sorted(set(means), reverse=True)
