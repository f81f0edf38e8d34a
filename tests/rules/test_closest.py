"""What is played when time runs out. In card play, spades are trump."""

import pytest

from tables.rules.closest import closest_move
from tables.rules.ruleset import CLASSIC, IHALELI, KOZMACA
from tests.rules.positions import after, facing


@pytest.mark.parametrize(
    ("ruleset", "moves", "selection", "bid"),
    [
        (CLASSIC, "", "4", "4"),
        (CLASSIC, "", "0", "1"),
        (CLASSIC, "", "-3", "1"),
        (CLASSIC, "", "20", "13"),
        (KOZMACA, "", "0", "0"),
        (KOZMACA, "", "-3", "0"),
        (IHALELI, "", "2", "5"),
        (IHALELI, "7", "6", "8"),
        (IHALELI, "7", "20", "13"),
    ],
)
def test_a_selected_bid_is_clamped_into_the_legal_range(ruleset, moves, selection, bid):
    assert closest_move(after(ruleset, moves), selection) == bid


@pytest.mark.parametrize("selection", [None, "pass", "HA", "S"])
def test_with_no_bid_selected_an_auction_is_passed_and_otherwise_1_is_bid(selection):
    assert closest_move(after(CLASSIC), selection) == "1"
    assert closest_move(after(KOZMACA), selection) == "1"
    assert closest_move(after(IHALELI), selection) == "pass"


def test_a_selected_trump_is_named():
    assert closest_move(after(IHALELI, "13"), "C") == "C"


@pytest.mark.parametrize(
    ("hand", "trump"),
    [("AKQ.AKQ.AKQ.5432", "C"), ("A432.JT98.AKQ.AK", "H"), ("A.A432.K532.Q632", "H")],
    ids=["longest", "then the higher sum of ranks", "then S, H, D, C"],
)
def test_with_no_selection_the_best_suit_is_trump(hand, trump):
    assert closest_move(after(IHALELI, "13", hand), None) == trump


def test_a_legal_selected_card_is_played():
    assert closest_move(facing(IHALELI, "H9", ".AQ2.."), "HA") == "HA"


def test_an_illegal_card_gives_the_nearest_of_its_suit():
    assert closest_move(facing(IHALELI, "H9", ".AQ2.."), "H2") == "HQ"
    assert closest_move(facing(CLASSIC, "H9", ".A82.."), "HQ") == "HA"


def test_the_lower_of_two_equally_near_cards_is_played():
    assert closest_move(facing(CLASSIC, "H9", ".AQ2.."), "HK") == "HQ"


@pytest.mark.parametrize("selection", [None, "DA", "7", "H"])
def test_otherwise_the_lowest_legal_card_is_played(selection):
    assert closest_move(facing(IHALELI, "H9", ".AQ2.A."), selection) == "HQ"


def test_plain_suits_go_before_trumps():
    assert closest_move(facing(CLASSIC, "", "2.A.."), None) == "HA"


def test_equal_ranks_go_clubs_diamonds_hearts():
    assert closest_move(facing(CLASSIC, "", ".3.3.3"), None) == "C3"
    assert closest_move(facing(CLASSIC, "", ".3.3.4"), None) == "D3"
