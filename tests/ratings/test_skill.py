from random import Random

import pytest

from tables.bots.levels import LEVELS
from tables.ratings.skill import Skill, bot_skill, rate, rated_places
from tables.rules.match import places_of
from tables.rules.ruleset import RULESETS


def test_every_bot_has_an_established_rating_at_every_game():
    assert not any(bot_skill(level, game).provisional for level in LEVELS for game in RULESETS)


def test_a_newcomer_starts_at_1500_and_provisional():
    assert (Skill().shown, Skill().provisional) == (1500, True)


def test_equals_move_by_their_places():
    assert [skill.shown for skill in rate([Skill()] * 4, (2, 4, 1, 3))] == [1541, 1377, 1623, 1459]


def test_equals_who_tie_share_the_two_places():
    assert [skill.shown for skill in rate([Skill()] * 4, (1, 2, 2, 4))] == [1623, 1500, 1500, 1377]


def test_a_tie_draws_unequal_players_together():
    _, strong, weak, _ = rate([Skill(), Skill(1700, 50), Skill(1300, 50), Skill()], (1, 2, 2, 4))
    assert 1300 < weak.mu < strong.mu < 1700


@pytest.mark.parametrize(
    ("leavers", "places"),
    [
        ("....", (1, 2, 2, 4)),
        ("x...", (4, 1, 1, 3)),
        ("xx..", (3, 3, 1, 2)),
        ("xxx.", (2, 2, 2, 1)),
    ],
)
def test_leavers_tie_last_and_the_others_keep_their_order(leavers, places):
    assert rated_places((120, 50, 50, -30), [mark == "x" for mark in leavers]) == places


def test_leaving_never_pays_and_winning_never_costs():
    rng = Random(1)
    for _ in range(500):
        before = [Skill(rng.uniform(800, 2400), rng.uniform(30, 150)) for _ in range(4)]
        totals = [rng.randrange(5) for _ in range(4)]
        leavers = [rng.random() < 0.4 for _ in range(4)]
        places = rated_places(totals, leavers)
        for old, new, place, left in zip(
            before, rate(before, places), places, leavers, strict=True
        ):
            assert new.sigma <= old.sigma
            if left:
                assert new.mu <= old.mu
            elif place == 1 < max(places):
                assert new.mu >= old.mu


def test_the_order_of_the_seats_does_not_matter():
    rng = Random(2)
    for _ in range(100):
        before = [Skill(rng.uniform(1000, 2000), rng.uniform(30, 150)) for _ in range(4)]
        places = places_of([rng.randrange(4) for _ in range(4)])
        backwards = rate(before[::-1], places[::-1])[::-1]
        assert [s.mu for s in backwards] == pytest.approx([s.mu for s in rate(before, places)])
