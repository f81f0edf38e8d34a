import numpy as np
import pytest

from tables.bots.search.network import TURNS, Network, Players, Policy, players_of, read_policy
from tables.bots.steady import has_tables
from tables.rules.ruleset import CLASSIC, ESLI, GOMMELI, RULESETS
from tables.training.network import __main__ as command
from tables.training.network.examples import play_examples
from tables.training.network.learning import (
    Learner,
    first_weights,
    gradients,
    squared_error,
    surprise,
)
from tables.training.network.trials import declared_deals, outcomes_of, play_trials

DECLARED = [key for key, game in RULESETS.items() if game.has_declarer]


@pytest.fixture(
    scope="module",
    params=[
        (CLASSIC, squared_error),
        (CLASSIC, surprise),
        (ESLI, surprise),
        (GOMMELI, squared_error),
    ],
)
def lesson(request):
    (ruleset, loss), rng = request.param, np.random.default_rng(1)
    if loss is surprise:
        return play_examples(ruleset, 6, rng)["follow"], loss
    policy = Policy({turn: first_weights(rng) for turn in TURNS})
    return play_trials(ruleset, Players(policy, policy), 24, rng)["follow"], loss


def loss_in_play(weights, trials, loss):
    """The loss by the network that plays, which shares no arithmetic with the one that learns."""
    offered = trials.choices.options.reshape(len(trials.outcomes), -1) != 0
    worth = np.ma.array(Network(weights).worth(trials.choices), float, mask=~offered)
    if loss is surprise:
        return np.mean(np.ma.log(np.ma.exp(worth).sum(axis=1)) - worth[trials.outcomes == 1])
    return float(((worth - trials.outcomes).anom(axis=1) ** 2).sum()) / len(offered) / 2


def test_each_gradient_is_the_slope_of_the_loss_in_play(lesson):
    weights = first_weights(np.random.default_rng(2))
    lost, slopes = gradients(weights, *lesson)
    assert lost == pytest.approx(loss_in_play(weights, *lesson), rel=1e-4)
    for name, slope in slopes.items():
        steepness = np.linalg.norm(slope)
        higher, lower = (
            loss_in_play(weights | {name: weights[name] + step * slope / steepness}, *lesson)
            for step in (0.002, -0.002)
        )
        assert (higher - lower) / 0.004 == pytest.approx(steepness, rel=0.05), name


def test_learning_lowers_the_loss(lesson):
    trials, loss = lesson
    learner = Learner(loss, np.random.default_rng(2))
    before = gradients(learner.weights, trials, loss)[0]
    for _ in range(60):
        learner.step(trials, 0.004)
    assert gradients(learner.weights, trials, loss)[0] < before / 2


@pytest.mark.parametrize("game", DECLARED)
def test_the_shipped_network_expects_most_of_steadys_choices(game):
    ruleset = RULESETS[game]
    networks = players_of(ruleset).others.networks
    examples = play_examples(ruleset, 150, np.random.default_rng(0)).values()
    expected = [
        each.outcomes[np.arange(len(each.outcomes)), network.worth(each.choices).argmax(axis=1)]
        for network, each in zip(networks, examples, strict=True)
    ]
    # Steady's own networks weigh traits that these are not given.
    assert np.concatenate(expected).mean() > (0.9 if has_tables(ruleset) else 0.8)


@pytest.mark.parametrize("game", [key for key, game in RULESETS.items() if has_tables(game)])
def test_the_shipped_own_network_declares_for_more_tricks_than_the_others(game):
    ruleset = RULESETS[game]
    worlds, players = declared_deals(ruleset, 4000, np.random.default_rng(0)), players_of(ruleset)
    rows, nobody = np.arange(len(worlds)), -1
    own, others = (
        players.play_out(worlds.copies(rows), seat)[rows, worlds.declarer].mean()
        for seat in (worlds.declarer, nobody)
    )
    assert own > others + 0.05


@pytest.mark.parametrize("game", DECLARED)
def test_the_shipped_own_network_declares_better_than_the_others(game):
    ruleset = RULESETS[game]
    worlds, players = declared_deals(ruleset, 4000, np.random.default_rng(0)), players_of(ruleset)

    def outcome(own):
        played = worlds.copies(np.arange(len(worlds)))
        Players(own, players.others).play_out(played, worlds.declarer)
        return outcomes_of(played, worlds.declarer).mean()

    assert outcome(players.own) > outcome(players.others)


def test_the_command_names_a_network_that_it_needs_and_lacks(tmp_path, capsys):
    np.savez(file := tmp_path / "networks.npz")
    with pytest.raises(SystemExit, match="no network others for classic"):
        command.main(["classic", "own", "--out", str(file)])
    with pytest.raises(SystemExit):
        command.main(["classic", "field", "--start", "ihaleli", "--out", str(file)])
    assert "no network others for ihaleli" in capsys.readouterr().err


def test_the_command_trains_one_network_and_keeps_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "DEALS_A_ROUND", 10)
    file, trained = tmp_path / "networks.npz", {}
    for player in ("others", "own"):
        command.main(["classic", player, "--rounds", "1", "--out", str(file)])
        trained[player] = read_policy(file, CLASSIC, player).networks[0].weights["last"]
    kept = read_policy(file, CLASSIC, "others").networks[0].weights["last"]
    assert (kept == trained["others"]).all()
    assert (kept != trained["own"]).any()
