import random
from dataclasses import replace

import pytest

from tables.perspective import perspective
from tables.rules.cards import sort_hand
from tables.rules.ruleset import CLASSIC, IHALELI
from tests.rules.positions import play_out
from tests.rules.throw_aways import PAIRS, THROW_AWAYS


@pytest.fixture(
    scope="module",
    params=[(CLASSIC, 101), *((game, 2) for game in (IHALELI, *THROW_AWAYS))],
    ids=lambda param: param[0].key,
)
def states(request):
    return list(play_out(*request.param, seed=0))


def with_hidden_cards_swapped(match, viewer, rng):
    hands, seen = match.deal.hands, (viewer, match.deal.open_seat)
    hidden = [card for seat, hand in enumerate(hands) if seat not in seen for card in hand]
    rng.shuffle(hidden)
    swapped = tuple(
        hand if seat in seen else sort_hand(hidden.pop() for _ in hand)
        for seat, hand in enumerate(hands)
    )
    return replace(match, deal=replace(match.deal, hands=swapped))


@pytest.mark.parametrize("viewer", [0, 1, 2, -1, None])
def test_swapping_hidden_cards_changes_nothing(states, viewer):
    rng, viewer = random.Random(0), viewer and viewer % states[0].ruleset.seats
    swapped = [with_hidden_cards_swapped(match, viewer, rng) for match in states]
    assert swapped != states
    for match, other in zip(states, swapped, strict=True):
        assert perspective(other, viewer) == perspective(match, viewer)


def test_a_seat_sees_its_own_hand_and_its_moves_only_on_its_turn(states):
    for match in states:
        for seat in range(match.ruleset.seats):
            view = perspective(match, seat)
            assert view.hand == match.deal.hands[seat]
            its_turn = seat in (match.deal.to_act, match.deal.chooser)
            assert view.legal == (match.deal.legal() if its_turn else ())


def test_a_spectator_has_no_hand_and_no_move(states):
    views = [perspective(match, None) for match in states]
    assert {(view.hand, view.legal) for view in views} == {((), ())}


def test_only_the_declarers_partner_shows_a_hand_and_only_during_play(states):
    for match in states:
        view, deal = perspective(match, None), match.deal
        shown = match.ruleset == PAIRS and deal.phase == "play"
        assert view.open_hand == (deal.hands[(deal.declarer + 2) % 4] if shown else ())
