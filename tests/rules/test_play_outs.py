"""What holds at every step of seeded random matches."""

from random import Random

import pytest

from tables.rules.cards import DECK, SUITS
from tables.rules.closest import closest_move
from tables.rules.errors import IllegalMoveError
from tables.rules.ruleset import CLASSIC, IHALELI, RULESETS
from tests.rules.house_rules import random_rules
from tests.rules.positions import play_out
from tests.rules.throw_aways import THROW_AWAYS

EVERY_MOVE = ("pass", *map(str, range(-1, 19)), *SUITS, *DECK)


@pytest.fixture(
    scope="module",
    params=[(*game, seed) for game in ((CLASSIC, 101), (IHALELI, 3)) for seed in range(6)]
    + [(ruleset, 2, seed) for ruleset in THROW_AWAYS for seed in range(2)]
    + [
        (*random_rules(game, Random(seed), targets=False), seed)
        for game in RULESETS.values()
        for seed in range(6, 10)
    ],
    ids=lambda param: f"{param[0].key}-{param[2]}",
)
def states(request):
    return list(play_out(*request.param))


def accepts(match, move):
    try:
        match.apply(move)
    except IllegalMoveError:
        return False
    return True


def test_every_card_is_in_exactly_one_place(states):
    for deal in (match.deal for match in states):
        if not deal.moves:
            dealt = sorted({card for hand in (*deal.hands, deal.kitty) for card in hand})
            ruleset = deal.ruleset
            assert len(dealt) == ruleset.seats * ruleset.hand_size + ruleset.kitty_size
        places = [*deal.hands, deal.trick.cards, *(trick.cards for trick in deal.tricks)]
        places += [deal.buried, () if deal.kitty_taken else deal.kitty]
        assert sorted(card for place in places for card in place) == dealt
        assert sum(deal.taken) == len(deal.tricks)


def test_exactly_the_listed_moves_are_accepted(states):
    for match in states:
        assert {move for move in EVERY_MOVE if accepts(match, move)} == set(match.deal.legal())
        assert bool(match.deal.legal()) == (match.deal.result is None)


def test_a_timeout_is_legal_whatever_was_selected(states):
    for deal in (match.deal for match in states if match.deal.result is None):
        moves = {closest_move(deal, selection) for selection in (None, *EVERY_MOVE)}
        assert moves == set(deal.legal())


def test_the_deal_moves_on_by_one_seat(states):
    dealers = [match.deal.dealer for match in states if match.deal.result]
    seats = states[0].ruleset.seats
    assert dealers == [(dealers[0] + deals) % seats for deals in range(len(dealers))]


def test_the_winning_side_alone_has_the_highest_total(states):
    end = states[-1]
    totals = [
        sum(result.scores[seat] for result in end.results) for seat in range(end.ruleset.seats)
    ]
    assert list(end.totals) == totals
    assert end.winners == tuple(seat for seat, total in enumerate(totals) if total == max(totals))
    assert end.winners in end.ruleset.sides
    assert all(sum(result.tricks) == end.ruleset.hand_size for result in end.results)


def test_no_deal_starts_in_mid_deal_or_after_the_end(states):
    for match, cause in ((states[9], "unfinished"), (states[-1], "over")):
        with pytest.raises(ValueError, match=cause):
            match.next_deal(states[0].deal.hands)
