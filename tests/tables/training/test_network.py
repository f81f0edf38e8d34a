import numpy as np
import pytest

from tables.bots.search.network import TURNS, Network, Policy
from tables.rules.ruleset import CLASSIC
from tables.training.network.learning import Learner, first_weights, gradients
from tables.training.network.trials import play_trials


@pytest.fixture(scope="module")
def trials():
    rng = np.random.default_rng(1)
    policy = Policy({turn: first_weights(rng) for turn in TURNS})
    return play_trials(CLASSIC, policy, 6, rng)["follow"]


def loss_in_play(weights, trials):
    """The loss by the network that plays, which shares no arithmetic with the one that learns."""
    offered = trials.choices.options.reshape(len(trials.outcomes), -1) != 0
    errors = np.ma.array(Network(weights).worth(trials.choices) - trials.outcomes, mask=~offered)
    return float((errors.astype(float).anom(axis=1) ** 2).sum()) / len(offered) / 2


def test_each_gradient_is_the_slope_of_the_loss_in_play(trials):
    weights = first_weights(np.random.default_rng(2))
    loss, slopes = gradients(weights, trials)
    assert loss == pytest.approx(loss_in_play(weights, trials), rel=1e-4)
    for name, slope in slopes.items():
        steepness = np.linalg.norm(slope)
        higher, lower = (
            loss_in_play(weights | {name: weights[name] + step * slope / steepness}, trials)
            for step in (0.01, -0.01)
        )
        assert (higher - lower) / 0.02 == pytest.approx(steepness, rel=0.05), name


def test_learning_lowers_the_loss(trials):
    learner = Learner(np.random.default_rng(2))
    before = gradients(learner.weights, trials)[0]
    for _ in range(60):
        learner.step(trials, 0.004)
    assert gradients(learner.weights, trials)[0] < before / 2
