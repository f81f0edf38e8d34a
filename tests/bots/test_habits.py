"""Positions with one sound answer. Seat 0 declares, and spades are trump."""

import pytest

from tables.rules.notation import bid_of, write_hand
from tables.rules.ruleset import CLASSIC, IHALELI
from tables.rules.shuffle import deal_hands
from tests.bots.positions import bidding, move, playing

both_games = pytest.mark.parametrize("ruleset", [CLASSIC, IHALELI], ids=["classic", "ihaleli"])
STRONG, WEAK = "AKQJ92.AK3.A2.32", "8532.743.962.J54"


@both_games
def test_last_to_play_it_keeps_its_ace_when_the_ten_wins(ruleset):
    assert move(playing(ruleset, "432.AQT2.432.432", "H5 H6 H9")) == "HT"


@both_games
def test_last_to_play_it_overtrumps_by_as_little_as_it_can(ruleset):
    assert move(playing(ruleset, "AK92..65432.5432", "H5 H6 S7")) == "S9"


@both_games
def test_it_wastes_no_honour_on_a_lost_trick(ruleset):
    assert move(playing(ruleset, "432.KQ72.432.432", "HA")) == "H2"
    assert move(playing(ruleset, "432.AK72.432.432", "H5 S5")) == "H2"


@both_games
def test_it_wins_with_the_lowest_of_equal_cards(ruleset):
    assert move(playing(ruleset, "432.AKQ2.432.432", "H5")) == "HQ"


@both_games
def test_it_trumps_an_ace_with_a_small_trump(ruleset):
    assert move(playing(ruleset, "K32..76543.76543", "HA")) == "S2"


@both_games
def test_it_counts_a_queen_as_the_top_card_once_the_ace_and_king_are_gone(ruleset):
    assert move(playing(ruleset, "432.Q8.5432.432", "HA HK H2 H3 H7")) == "HQ"


@both_games
def test_it_draws_trumps_before_running_a_side_suit(ruleset):
    assert move(playing(ruleset, "AKQJ.AKQJT.32.", "C5 CA C3 C4 C2 C6 C7 S2")) == "SJ"


@both_games
def test_it_leads_no_winner_into_a_known_ruff(ruleset):
    played = "HA H2 H3 H4 HK S2 H5 H6 C2 C3 C4 CA"
    assert move(playing(ruleset, "K543.Q.AK32.5", played))[0] != "H"


@both_games
def test_it_discards_a_loser_and_keeps_its_guards(ruleset):
    assert move(playing(ruleset, "..AKQJT98.876543", "HA")) == "C3"
    assert move(playing(ruleset, "..K2.QJT98765432", "HA")) == "C2"


def test_with_no_trick_yet_in_ihaleli_it_takes_its_ace_rather_than_finesse():
    assert move(playing(IHALELI, "32.AQ872.432.432", "H5")) == "HA"


@both_games
@pytest.mark.parametrize(
    ("hand", "trump"),
    [("AK2.876543.A2.32", "H"), ("5432.A2.KQJT9.32", "D"), ("...AKQJT98765432", "C")],
)
def test_it_names_the_suit_that_takes_most_tricks(ruleset, hand, trump):
    calls = "5 pass pass pass" if ruleset.bidding.auction else "5 1 1 1"
    assert move(bidding(ruleset, hand, calls)) == trump


@both_games
def test_it_jumps_with_a_strong_hand(ruleset):
    assert move(bidding(ruleset, STRONG)) in ("7", "8", "9")


def test_it_stays_out_with_a_weak_hand():
    assert move(bidding(IHALELI, WEAK)) == "pass"
    assert move(bidding(CLASSIC, WEAK, "4")) == "1"


def test_last_to_bid_in_classic_it_risks_no_more_than_it_must():
    assert move(bidding(CLASSIC, STRONG, "4 1 1")) == "5"


def test_in_classic_a_bid_that_cannot_declare_is_one():
    assert move(bidding(CLASSIC, STRONG, "13")) == "1"


def test_a_dealer_left_with_the_contract_raises_it_only_with_a_good_hand():
    assert move(bidding(IHALELI, WEAK, "pass pass pass")) == "pass"
    assert move(bidding(IHALELI, STRONG, "pass pass pass")) in ("7", "8", "9")


def test_far_behind_in_the_last_deal_it_bids_more_boldly():
    views = [bidding(IHALELI, write_hand(deal_hands("a", "", n)[0])) for n in range(100)]

    def bids(totals):
        return [bid_of(move(view._replace(length=1, totals=totals))) or 0 for view in views]

    raises = [a - b for a, b in zip(bids((0, 95, 0, 0)), bids((60, 0, 0, 0)), strict=True)]
    assert min(raises) == 0 < max(raises)
