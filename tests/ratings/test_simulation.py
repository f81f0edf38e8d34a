from random import Random
from statistics import fmean

import pytest

from tables.ratings import simulation
from tables.rules.ruleset import CLASSIC, ESLI, GOMMELI


@pytest.mark.parametrize("seed", range(3))
def test_players_of_known_strength_end_in_the_right_order(seed):
    shown = [
        skill.shown for skill in simulation.league(simulation.ideal_world(), 400, Random(seed))
    ]
    assert shown == sorted(set(shown))


@pytest.mark.parametrize(("strength", "level"), [(1500, 1500), (1800, 1800), (9000, 2000)])
def test_two_thousand_matches_against_bots_settle(strength, level):
    path = simulation.against_bots(simulation.ideal_world(), strength, 2000, Random(0))
    for half in (path[200:1000], path[1000:]):
        assert fmean(skill.mu for skill in half) == pytest.approx(level, abs=35)
    assert path[5].provisional
    assert not any(skill.provisional for skill in path[40:])


@pytest.mark.parametrize("ruleset", [ESLI, GOMMELI], ids=lambda ruleset: ruleset.key)
def test_partners_and_three_players_find_their_true_ratings(ruleset):
    world = simulation.ideal_world(ruleset)
    shown = [skill.shown for skill in simulation.league(world, 1500, Random(0))]
    assert shown == pytest.approx(world.strengths, abs=75)
    assert simulation.against_bots(simulation.card_world(ruleset), 0, 4, Random(0))[-1].shown < 1500


def test_careless_cards_lose_rating_in_real_matches():
    assert (
        simulation.against_bots(simulation.card_world(CLASSIC), 0, 20, Random(0))[-1].shown < 1450
    )


def test_the_command_reports_both_experiments(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["ratings", "--matches", "8"])
    simulation.main()
    report = capsys.readouterr().out
    assert (report.count(": rated "), report.count("means by quarter")) == (5, 6)
