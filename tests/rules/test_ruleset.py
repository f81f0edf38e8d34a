"""A game is a value, and the rules take their shape from it."""

import pickle
from dataclasses import replace

import pytest

from tables.rules.match import places_of, winner_of
from tables.rules.record import replay
from tables.rules.ruleset import CLASSIC, IHALELI, Ruleset
from tables.rules.scoring import terms, terms_of
from tests.rules.positions import after, facing, legal, recorded
from tests.rules.throw_aways import FIXED_TRUMP, PAIRS, THREE, THROW_AWAYS


@pytest.mark.parametrize("ruleset", [CLASSIC, IHALELI.with_rules(lowest_bid=4), *THROW_AWAYS])
def test_a_ruleset_comes_through_a_pickle_equal(ruleset):
    copy = pickle.loads(pickle.dumps(ruleset))
    assert (copy, hash(copy)) == (ruleset, hash(ruleset))


def test_a_house_rule_changes_one_thing():
    lower = IHALELI.with_rules(lowest_bid=4)
    assert after(lower).legal()[:2] == ("pass", "4")
    assert lower != IHALELI == lower.with_rules(lowest_bid=5)


def test_an_unknown_rule_is_refused():
    with pytest.raises(TypeError, match="lowest_bids"):
        IHALELI.with_rules(lowest_bids=4)


def test_the_released_flat_arguments_make_the_same_games():
    assert Ruleset("classic", False, 1, 13, 0, False, 10, 10, "target", 101, 1001, True) == CLASSIC
    assert Ruleset("ihaleli", True, 5, 13, 4, True, 10, 1, "deals", 8, 32, False) == IHALELI
    assert replace(CLASSIC, strict_play=True).duties == IHALELI.duties
    assert (IHALELI.lowest_bid, IHALELI.strict_play, CLASSIC.strict_play) == (5, True, False)


@pytest.mark.parametrize(
    ("dropped", "table", "hand", "allowed"),
    [
        ("break_trump", "", "A.2..", "SA H2"),
        ("must_beat", "H5", ".A2..", "HA H2"),
        ("must_trump", "H5", "2..3.", "S2 D3"),
    ],
)
def test_each_duty_can_be_dropped_by_itself(dropped, table, hand, allowed):
    assert len(facing(IHALELI, table, hand).legal()) == 1
    assert legal(facing(IHALELI.with_rules(**{dropped: False}), table, hand)) == allowed


@pytest.mark.parametrize("ruleset", THROW_AWAYS, ids=lambda ruleset: ruleset.key)
def test_a_record_of_any_shape_replays_with_its_shuffle(ruleset):
    record, end = recorded(ruleset, 2, seed=1)
    assert replay(record) == end


def test_three_seats_bid_and_play_in_a_ring_of_three():
    deal = recorded(THREE, 1, seed=0)[1].deal
    assert [len(trick.cards) for trick in deal.tricks] == [3] * 16
    assert {seat for trick in deal.tricks for seat, _ in trick.plays()} == {0, 1, 2}
    assert {call.seat for call in deal.calls} == {0, 1, 2}


def test_when_all_pass_the_ruleset_says_who_declares():
    assert after(IHALELI, "pass pass pass pass").declarer == 3
    assert after(PAIRS, "pass pass pass pass").declarer == 0


def test_with_a_fixed_trump_nobody_declares_and_the_first_bidder_leads():
    deal = after(FIXED_TRUMP, "0 5 3 2")
    assert (deal.phase, deal.trump, deal.declarer, deal.to_act) == ("play", "S", None, 0)


def test_the_first_bidder_may_lead_against_a_declarer():
    deal = after(IHALELI.with_rules(first_lead="first_bidder"), "pass 5 pass pass H")
    assert (deal.declarer, deal.to_act) == (1, 0)


def test_the_declarer_chooses_the_open_hands_card():
    deal = after(PAIRS, "8 pass pass pass S SA ST")
    assert (deal.to_act, deal.chooser) == (2, 0)
    assert after(PAIRS.with_rules(open_hand=False), "8 pass pass pass S SA ST").chooser == 2


@pytest.mark.parametrize("seed", range(6))
def test_partners_count_their_tricks_together(seed):
    for result in recorded(PAIRS, 2, seed)[1].results:
        declaring = sum(result.tricks[result.declarer % 2 :: 2])
        theirs = declaring if declaring >= result.contract else -result.contract
        others = 13 - declaring if declaring < 12 else -result.contract
        assert result.scores == ((others, theirs) if result.declarer % 2 else (theirs, others)) * 2
        for seat, points in enumerate(result.scores):
            assert sum(each * times for each, times in terms_of(PAIRS, result, seat)) == points


def test_a_side_wins_unless_the_other_is_level():
    assert winner_of(PAIRS, 1, (3, 9, 3, 9), deals=1) == 1
    assert winner_of(PAIRS, 1, (9, 9, 9, 9), deals=1) is None
    assert places_of((3, 9, 3, 9), seats_per_side=2) == (2, 1, 2, 1)


@pytest.mark.parametrize(
    ("bid", "tricks", "expected"),
    [
        (5, 7, [(10, 5), (1, 2)]),
        (5, 5, [(10, 5)]),
        (5, 4, [(-10, 5)]),
        (None, 3, [(1, 3)]),
        (None, 0, [(-10, 5)]),
    ],
)
def test_a_score_comes_with_its_terms(bid, tricks, expected):
    assert list(terms(IHALELI, bid, tricks, contract=5)) == expected
