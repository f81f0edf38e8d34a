from dataclasses import replace
from random import Random

import pytest

from tables.board.frames import Screen
from tables.board.scene import Scene
from tables.rules.cards import sort_hand
from tables.rules.ruleset import RULESETS
from tables.steps.pace import Moment
from tests.rules.throw_aways import THROW_AWAYS
from tests.steps.states import dealt, every_version


def whole_view(table, seat, language="en"):
    player_id = None if seat is None else seat + 1
    return Screen().frame(table.version, Scene(table).fragments(player_id, language, Moment(0)))


def with_secrets_changed(table, viewer, rng):
    deal = table.match.deal
    seen = (viewer, deal.open_seat)
    hidden = [card for seat, hand in enumerate(deal.hands) if seat not in seen for card in hand]
    rng.shuffle(hidden)
    hands = tuple(
        hand if seat in seen else sort_hand(hidden.pop() for _ in hand)
        for seat, hand in enumerate(deal.hands)
    )
    match = replace(table.match, deal=replace(deal, hands=hands))
    selection = None if viewer == table.chooser else next(iter(match.deal.legal()), None)
    return table._replace(match=match, seed="f" * 64, selection=selection)


@pytest.mark.parametrize("ruleset", [*RULESETS.values(), *THROW_AWAYS], ids=lambda game: game.key)
def test_swapping_hidden_cards_changes_not_one_byte_that_a_viewer_receives(ruleset):
    rng = Random(1)
    for table in every_version(dealt(ruleset, length=2)):
        for viewer in (*range(ruleset.seats), None):
            other, language = (
                with_secrets_changed(table, viewer, rng),
                rng.choice(["en", "ar", "tr"]),
            )
            assert whole_view(other, viewer, language) == whole_view(table, viewer, language)


def test_the_same_swap_does_show_to_those_who_hold_the_cards():
    table = dealt()
    assert whole_view(with_secrets_changed(table, 0, Random(1)), 1) != whole_view(table, 1)
