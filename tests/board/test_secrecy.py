from dataclasses import replace
from itertools import chain
from random import Random

import pytest

from tables.board.frames import Screen
from tables.board.scene import Scene
from tables.rules.cards import DECK, sort_hand
from tables.rules.ruleset import RULESETS
from tables.steps.pace import Moment
from tests.faults.cards import cards_known
from tests.rules.throw_aways import THROW_AWAYS
from tests.steps.states import dealt, every_version


def whole_view(table, seat, language="en"):
    player_id = None if seat is None else seat + 1
    return Screen().frame(table.version, Scene(table).fragments(player_id, language, Moment(0)))


def with_secrets_changed(table, viewer, rng):
    """The cards that the viewer may not know change places, wherever the table holds them."""
    deal = table.match.deal
    known = cards_known(deal, viewer)
    if viewer != deal.declarer and not deal.ruleset.blind_bury and not deal.result:
        # Everyone has seen the kitty, but not whether its cards were then buried.
        known -= {*deal.kitty} & {*deal.buried, *chain(*deal.hands)}
    hidden = [card for card in DECK if card not in known]
    swapped = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def changed(moves):
        return tuple(swapped.get(move, move) for move in moves)

    deal = replace(
        deal,
        hands=tuple(sort_hand(changed(hand)) for hand in deal.hands),
        kitty=deal.kitty if deal.kitty_taken else sort_hand(changed(deal.kitty)),
        buried=changed(deal.buried),
        moves=changed(deal.moves),
    )
    timeout = table.last_timeout
    return table._replace(
        match=replace(table.match, deal=deal),
        seed="f" * 64,
        selection=table.selection if viewer == table.chooser else next(iter(deal.legal()), None),
        last_timeout=timeout and timeout._replace(move=swapped.get(timeout.move, timeout.move)),
    )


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
