import pytest
from prometheus_client import REGISTRY

from tables.store import play
from tests.store.rows import new_players, played, started
from tests.store.test_writes import overdue, race

pytestmark = pytest.mark.django_db(transaction=True)


def timeouts():
    return REGISTRY.get_sample_value("batak_timeouts_total")


def test_a_timeout_that_four_timers_race_for_is_counted_once():
    table, before = overdue(started(new_players(4))), timeouts()
    race(*[lambda: play.meet_deadline(table)] * 4)
    assert timeouts() == before + 1


def test_a_bots_move_is_no_timeout():
    table = played(started(new_players(1)), until=lambda table: table.to_act == 1)
    before = timeouts()
    assert play.meet_deadline(overdue(table)).version == table.version + 1
    assert timeouts() == before
