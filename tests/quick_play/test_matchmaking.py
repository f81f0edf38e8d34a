from collections import Counter
from random import Random

import pytest

from tables.quick_play.matchmaking import Seeker, count_meetings, parties


def seeker(number, rating=1500, joined_at=0, variant="classic", rated=True):
    return Seeker(number, number, variant, rated, rating, joined_at)


def seated(queue, now, met=()):
    found = parties(queue, count_meetings(met), now)
    return [sorted(each.player_id for each in party) for party in found]


def test_four_of_like_rating_sit_down_at_once():
    assert seated([seeker(n) for n in range(4)], now=0) == [[0, 1, 2, 3]]


def test_fewer_wait_ten_seconds_from_when_the_first_came():
    queue = [seeker(1), seeker(2, rating=900, joined_at=9)]
    assert seated(queue, now=9.9) == []
    assert seated(queue, now=10) == [[1, 2]]


def test_the_nearest_ratings_sit_together():
    queue = [seeker(n, rating=(1200, 1900)[n % 2] + n) for n in range(8)]
    assert seated(queue, now=0) == [[0, 2, 4, 6], [1, 3, 5, 7]]


def test_four_far_apart_wait_a_little_for_nearer_ratings():
    queue = [seeker(n, rating=1200 + 200 * n) for n in range(4)]
    assert seated(queue, now=1) == []
    assert seated(queue, now=5) == [[0, 1, 2, 3]]


def test_guests_and_games_queue_apart():
    queue = [seeker(1), seeker(2, rated=False), seeker(3, variant="ihaleli"), seeker(4)]
    assert seated(queue, now=10) == [[1, 4], [2], [3]]


def test_a_pair_that_has_met_three_times_is_kept_apart_in_rated_play():
    queue = [seeker(1), seeker(2), seeker(3)]
    assert seated(queue, now=10, met=[(2, 3)] * 2) == [[1, 2, 3]]
    assert seated(queue, now=10, met=[(2, 3)] * 3) == [[1, 2], [3]]
    guests = [each._replace(rated=False) for each in queue]
    assert seated(guests, now=10, met=[(2, 3)] * 3) == [[1, 2, 3]]


@pytest.mark.parametrize("seed", range(20))
def test_in_any_queue_nobody_sits_twice_or_waits_past_their_time(seed):
    rng = Random(seed)
    queue = [
        seeker(n, rng.randint(900, 2100), rng.uniform(0, 12), rng.choice("ab"), rng.random() < 0.7)
        for n in range(rng.randint(1, 40))
    ]
    meetings = count_meetings([rng.sample(range(40), 4) for _ in range(20)] * 3)
    found = list(parties(queue, meetings, now=12))

    seats = Counter(each for party in found for each in party)
    assert set(seats.values()) <= {1}
    assert all(each in seats for each in queue if each.joined_at <= 2)
    for party in found:
        assert len(party) <= 4
        assert len({(each.variant, each.rated) for each in party}) == 1
        if party[0].rated:
            assert not count_meetings([[each.player_id for each in party]]) & meetings
