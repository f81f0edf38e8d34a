import random
from dataclasses import replace

import pytest

from tables.perspective import perspective
from tables.rules.cards import sort_hand
from tables.rules.ruleset import CLASSIC, IHALELI
from tests.rules.positions import play_out


@pytest.fixture(scope="module", params=[(CLASSIC, 101), (IHALELI, 2)], ids=["classic", "ihaleli"])
def states(request):
    return list(play_out(*request.param, seed=0))


def with_hidden_cards_swapped(match, viewer, rng):
    hands = match.deal.hands
    hidden = [card for seat, hand in enumerate(hands) if seat != viewer for card in hand]
    rng.shuffle(hidden)
    swapped = tuple(
        hand if seat == viewer else sort_hand(hidden.pop() for _ in hand)
        for seat, hand in enumerate(hands)
    )
    return replace(match, deal=replace(match.deal, hands=swapped))


@pytest.mark.parametrize("viewer", [0, 1, 2, 3, None])
def test_swapping_hidden_cards_changes_nothing(states, viewer):
    rng = random.Random(0)
    swapped = [with_hidden_cards_swapped(match, viewer, rng) for match in states]
    assert swapped != states
    for match, other in zip(states, swapped, strict=True):
        assert perspective(other, viewer) == perspective(match, viewer)


def test_a_seat_sees_its_own_hand_and_its_moves_only_on_its_turn(states):
    for match in states:
        for seat in range(4):
            view = perspective(match, seat)
            assert view.hand == match.deal.hands[seat]
            assert view.legal == (match.deal.legal() if seat == match.deal.to_act else ())


def test_a_spectator_has_no_hand_and_no_move(states):
    views = [perspective(match, None) for match in states]
    assert {(view.hand, view.legal) for view in views} == {((), ())}
