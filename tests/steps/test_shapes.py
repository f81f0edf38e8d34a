"""A table takes its seats, its turns and its cards from values."""

import pytest

from tables import storage
from tables.perspective import public_commitment, table_view
from tables.rules.card_sources import Fixed, Seeded
from tables.rules.notation import read_hand
from tables.rules.shuffle import commitment_to
from tables.state import Attendance, Stage
from tables.steps import turns
from tables.steps.pace import Moment
from tables.steps.refusals import RefusedError
from tests.rules.positions import HANDS
from tests.rules.throw_aways import PAIRS, THROW_AWAYS
from tests.steps.states import advanced, dealt, every_version, expired, unstarted

LAID_OUT = Fixed(3, tuple(map(read_hand, HANDS)))


@pytest.mark.parametrize("cards", [None, Seeded("shared")])
@pytest.mark.parametrize("ruleset", THROW_AWAYS, ids=lambda ruleset: ruleset.key)
def test_a_table_of_any_shape_is_stored_at_every_version_until_its_end(ruleset, cards):
    for table in every_version(dealt(ruleset, length=2, given_cards=cards)):
        columns = {name: getattr(table, name) for name in ("version", "stage", "deadline")}
        restored = storage.restore(unstarted(ruleset, length=2), storage.dump(table))
        assert restored._replace(**columns) == table
    assert table.stage is Stage.OVER


def test_tables_that_share_a_seed_get_the_same_cards():
    assert dealt(seed=1).match != dealt(seed=2).match
    shared = Seeded("shared")
    assert dealt(seed=1, given_cards=shared).match == dealt(seed=2, given_cards=shared).match
    assert public_commitment(dealt(given_cards=shared)) == commitment_to("shared")


def test_hands_that_were_laid_out_are_dealt_and_stored():
    table = dealt(given_cards=LAID_OUT)
    assert (table.match.deal.dealer, table.match.deal.hands) == LAID_OUT
    assert storage.restore(unstarted(), storage.dump(table)).match == table.match


@pytest.fixture
def open_hands_turn():
    table = dealt(PAIRS, given_cards=LAID_OUT)
    table = advanced(table, lambda each: each.to_act == each.match.deal.open_seat)
    assert (table.match.deal.declarer, table.to_act) == (0, 2)
    return table


def test_only_the_declarer_may_play_the_open_hand(open_hands_turn):
    table, card = open_hands_turn, open_hands_turn.match.deal.legal()[0]
    with pytest.raises(RefusedError, match="NOT_YOUR_TURN"):
        turns.play(table, 3, card, table.version, Moment(0))
    assert card not in turns.play(table, 1, card, table.version, Moment(0)).match.deal.hands[2]


def test_the_open_hands_timeout_is_the_declarers(open_hands_turn):
    assert [each.timeouts_in_row for each in expired(open_hands_turn).attendance] == [1, 0, 0, 0]


def test_only_the_declarer_sees_what_they_have_selected_for_it(open_hands_turn):
    table = open_hands_turn._replace(selection="H8")
    assert [table_view(table, seat).selection for seat in range(4)] == ["H8", None, None, None]


def test_while_a_bot_has_the_declarers_seat_the_partner_chooses(open_hands_turn):
    assert open_hands_turn.with_attendance(0, Attendance(away=True)).chooser == 2
