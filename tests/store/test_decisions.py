"""An expert's move is stored only for the turn that it was thought out for."""

import pytest
from prometheus_client import REGISTRY

from tables.state import Occupant
from tables.store import live, play
from tables.store.writes import change
from tests.store.rows import new_players, played, started
from tests.store.test_writes import overdue, race

pytestmark = pytest.mark.django_db(transaction=True)


def experts_turn():
    table = played(started(new_players(1)), until=lambda table: table.to_act == 1)
    return overdue(change(table, lambda table: table.with_occupant(1, Occupant(bot="expert"))))


def counted():
    return REGISTRY.get_sample_value("batak_expert_moves_total", {"effort": "full"}) or 0


def test_nothing_steps_in_for_an_expert_that_is_still_thinking():
    table, before = experts_turn(), counted()
    stale = play.Decision(table.turn - 1, table.match.deal.legal()[0], "full")
    assert play.meet_deadline(table).version == table.version
    assert play.meet_deadline(table, stale).version == table.version
    assert counted() == before


def test_a_decision_that_four_timers_race_for_is_stored_and_counted_once():
    table, before = experts_turn(), counted()
    decision = play.Decision(table.turn, table.match.deal.legal()[-1], "full")
    race(*[lambda: play.meet_deadline(table, decision)] * 4)
    after = live.reload(table)
    assert after.version == table.version + 1
    assert after.match.deal.moves[-1] == decision.move
    assert counted() == before + 1
