import pytest

from tables.rules.ruleset import CLASSIC, IHALELI
from tables.rules.scoring import score


@pytest.mark.parametrize(("bid", "tricks", "points"), [(5, 5, 50), (5, 6, 60), (1, 6, 60)])
def test_a_made_classic_bid_pays_ten_a_trick(bid, tricks, points):
    assert score(CLASSIC, bid, tricks, contract=7) == points


@pytest.mark.parametrize("tricks", [0, 3])
def test_a_missed_classic_bid_costs_ten_times_the_bid(tricks):
    assert score(CLASSIC, 4, tricks, contract=7) == -40


def test_a_made_contract_pays_ten_times_plus_one_for_each_extra_trick():
    assert [score(IHALELI, 6, tricks, contract=6) for tricks in (6, 8)] == [60, 62]


def test_a_failed_contract_costs_ten_times_the_contract():
    assert score(IHALELI, 6, 5, contract=6) == -60


def test_a_defender_scores_one_a_trick():
    assert score(IHALELI, None, 3, contract=6) == 3


def test_a_defender_with_no_trick_loses_the_contract():
    assert score(IHALELI, None, 0, contract=6) == -60
