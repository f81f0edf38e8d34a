"""Spades are trump throughout."""

import pytest

from tables.rules.errors import IllegalMoveError, Reason
from tables.rules.ruleset import CLASSIC, IHALELI
from tables.rules.tricks import Trick
from tests.rules.positions import after, facing, legal


def test_the_highest_card_of_the_led_suit_wins():
    assert Trick(2, ("H5", "DA", "HT", "H9")).winner("S") == 0


def test_the_highest_trump_beats_everything():
    assert Trick(0, ("HA", "S2", "S3", "HK")).winner("S") == 2


def test_the_winner_takes_the_trick_and_leads_next():
    deal = after(CLASSIC, "5 1 1 1 S D2 D5 DJ D8")
    assert (deal.taken, deal.to_act) == ((0, 0, 1, 0), 2)


def test_in_classic_any_card_may_be_led():
    assert legal(facing(CLASSIC, "", "A.2..")) == "SA H2"


def test_in_classic_following_suit_is_enough():
    assert legal(facing(CLASSIC, "H9", "A.K2..")) == "HK H2"


def test_in_classic_a_void_frees_the_whole_hand():
    assert legal(facing(CLASSIC, "H9", "A..2.3")) == "SA D2 C3"


def test_in_ihaleli_trump_is_not_led_until_one_has_been_played():
    assert legal(facing(IHALELI, "", "A.2..")) == "H2"
    assert legal(facing(IHALELI, "", "A.2..", trump_played=True)) == "SA H2"


def test_in_ihaleli_a_hand_of_only_trumps_may_lead_one():
    assert legal(facing(IHALELI, "", "A2...")) == "SA S2"


def test_playing_a_trump_opens_the_suit():
    assert facing(IHALELI, "H9", "2..3.").apply("S2").trump_played
    assert not facing(IHALELI, "H9", "2.3..").apply("H3").trump_played


def test_in_ihaleli_the_highest_card_must_be_beaten():
    assert legal(facing(IHALELI, "H5 H9", "A.KT7..")) == "HK HT"


def test_in_ihaleli_a_led_trump_must_be_beaten_too():
    assert legal(facing(IHALELI, "S9", "K2.A..")) == "SK"


def test_unable_to_beat_any_card_of_the_suit_will_do():
    assert legal(facing(IHALELI, "HA", "A.K2..")) == "HK H2"


def test_once_the_trick_is_trumped_any_card_of_the_suit_will_do():
    assert legal(facing(IHALELI, "H9 S2", "A.K2..")) == "HK H2"


def test_in_ihaleli_a_void_must_trump():
    assert legal(facing(IHALELI, "H9", "K2..A.")) == "SK S2"


def test_in_ihaleli_a_void_must_overtrump():
    assert legal(facing(IHALELI, "H9 S5", "K2..A.")) == "SK"


def test_unable_to_overtrump_a_trump_is_still_played():
    assert legal(facing(IHALELI, "H9 SA", "K2..A.")) == "SK S2"


def test_with_neither_the_suit_nor_a_trump_anything_goes():
    assert legal(facing(IHALELI, "H9", "..A.2")) == "DA C2"


@pytest.mark.parametrize(
    ("table", "hand", "card", "reason", "about"),
    [
        ("H9", "A.K2..", "DA", Reason.NOT_HELD, ""),
        ("H9", "A.K2..", "SA", Reason.MUST_FOLLOW, "H"),
        ("H9", "A.K2..", "H2", Reason.MUST_BEAT, "H9"),
        ("H9 S5", "K2..A.", "DA", Reason.MUST_TRUMP, "S"),
        ("H9 S5", "K2..A.", "S2", Reason.MUST_BEAT, "S5"),
        ("", "A.2..", "SA", Reason.TRUMP_UNBROKEN, "S"),
    ],
)
def test_a_refused_card_says_why(table, hand, card, reason, about):
    with pytest.raises(IllegalMoveError) as refusal:
        facing(IHALELI, table, hand).apply(card)
    assert (refusal.value.reason, refusal.value.about) == (reason, about)
