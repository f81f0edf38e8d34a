import pytest

from tables.rules.errors import IllegalMoveError, Reason
from tables.rules.ruleset import CLASSIC, IHALELI, Phase
from tests.rules.positions import after, legal


def declared(deal):
    assert deal.phase is Phase.TRUMP and deal.to_act == deal.declarer
    return deal.declarer, deal.contract


def test_the_seat_after_the_dealer_bids_first():
    assert after(CLASSIC).to_act == after(IHALELI).to_act == 0


def test_a_classic_bid_is_1_to_13_whatever_came_before():
    assert legal(after(CLASSIC, "13")) == "1 2 3 4 5 6 7 8 9 10 11 12 13"


def test_the_highest_classic_bid_declares():
    assert declared(after(CLASSIC, "2 3 6 1")) == (2, 6)


def test_the_earliest_of_equal_bids_stands():
    assert declared(after(CLASSIC, "2 4 4 4")) == (1, 4)


def test_an_auction_opens_at_5_and_rises():
    assert legal(after(IHALELI)) == "pass 5 6 7 8 9 10 11 12 13"
    assert legal(after(IHALELI, "10")) == "pass 11 12 13"


def test_a_pass_is_final():
    assert after(IHALELI, "pass 5 6 pass").to_act == 1
    assert declared(after(IHALELI, "pass 5 6 pass 7 pass")) == (1, 7)


def test_the_dealer_may_still_bid_after_three_passes():
    assert declared(after(IHALELI, "pass pass pass 5")) == (3, 5)


def test_the_dealer_declares_at_4_when_all_pass():
    assert declared(after(IHALELI, "pass pass pass pass")) == (3, 4)


def test_13_ends_an_auction():
    assert declared(after(IHALELI, "5 13")) == (1, 13)


def test_the_declarer_names_any_suit_and_leads():
    assert legal(after(CLASSIC, "1 1 5 1")) == "S H D C"
    assert after(CLASSIC, "1 1 5 1 C").to_act == 2


@pytest.mark.parametrize(
    ("ruleset", "moves", "reason", "about"),
    [
        (CLASSIC, "pass", Reason.NO_PASSING, ""),
        (CLASSIC, "0", Reason.BID_TOO_LOW, "1"),
        (CLASSIC, "14", Reason.BID_TOO_HIGH, "13"),
        (CLASSIC, "SA", Reason.BID_EXPECTED, ""),
        (IHALELI, "4", Reason.BID_TOO_LOW, "5"),
        (IHALELI, "6 6", Reason.BID_TOO_LOW, "7"),
        (IHALELI, "13 SA", Reason.TRUMP_EXPECTED, ""),
        (IHALELI, "13 S 5", Reason.CARD_EXPECTED, ""),
    ],
)
def test_a_refused_call_says_why(ruleset, moves, reason, about):
    with pytest.raises(IllegalMoveError) as refusal:
        after(ruleset, moves)
    assert (refusal.value.reason, refusal.value.about) == (reason, about)
