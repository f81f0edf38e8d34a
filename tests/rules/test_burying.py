"""Gömmeli's kitty. Seat 0 declares at 8 with spades as trump."""

import pytest

from tables.rules.closest import closest_move
from tables.rules.deal import Deal
from tables.rules.errors import IllegalMoveError, Reason
from tables.rules.notation import read_hand
from tables.rules.ruleset import GOMMELI, Phase

HANDS = ("AKQJT9.AKQ.AKQ.6543", "876.JT98.JT987.AKQJ", "543.76543.6543.T987")
KITTY = read_hand("2.2.2.2")
SIGHTED = GOMMELI.with_rules(blind_bury=False)


def burying(cards="", ruleset=GOMMELI):
    deal = Deal.start(ruleset, 2, tuple(map(read_hand, HANDS)))
    return deal.apply_all(f"8 pass pass S {cards}".split())


def test_the_kitty_is_taken_only_after_the_fourth_card_is_buried():
    three = burying("C3 C4 C5")
    assert (three.phase, three.to_act, three.kitty_taken) == (Phase.BURY, 0, False)
    assert len(three.legal()) == 13
    four = three.apply("C6")
    assert (four.phase, four.to_act, four.kitty_taken) == (Phase.PLAY, 0, True)
    assert four.hands[0] == read_hand("AKQJT92.AKQ2.AKQ2.2")
    assert (four.kitty, four.buried) == (KITTY, ("C3", "C4", "C5", "C6"))


def test_without_blind_burying_the_kitty_comes_first_and_may_be_buried():
    assert burying(ruleset=SIGHTED).kitty_taken
    assert len(burying(ruleset=SIGHTED).legal()) == 20
    assert burying("S2 H2 D2 C2", SIGHTED).hands[0] == read_hand(HANDS[0])


@pytest.mark.parametrize(
    ("card", "reason"),
    [("C3", Reason.NOT_HELD), ("C2", Reason.NOT_HELD), ("pass", Reason.CARD_EXPECTED)],
    ids=["twice", "from the kitty", "no card"],
)
def test_only_a_held_card_can_be_buried(card, reason):
    with pytest.raises(IllegalMoveError) as caught:
        burying("C3").apply(card)
    assert caught.value.reason is reason


def test_buried_cards_are_no_trick_and_a_buried_trump_is_not_played():
    deal = burying("S9 ST C3 C4")
    assert (deal.taken, deal.tricks, deal.trick.cards) == ((0, 0, 0), (), ())
    assert not [card for card in deal.legal() if card[0] == "S"]


@pytest.mark.parametrize(("selection", "card"), [(None, "C3"), ("SA", "SA"), ("H2", "HQ")])
def test_a_timeout_buries_as_it_would_play(selection, card):
    assert closest_move(burying(), selection) == card
