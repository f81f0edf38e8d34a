import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.models import Pulse
from tables.steps.turns import restart_clock
from tables.store import live, play
from tables.store.clock import this_moment
from tables.store.outages import Heart
from tables.store.writes import change
from tests.store.rows import new_players, started

pytestmark = pytest.mark.django_db


@pytest.fixture
def run(monkeypatch):
    """Let some seconds go by, during which these hearts beat."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])

    def run(seconds, *hearts, serving=True):
        for _ in range(int(seconds * 2)):
            now[0] += 0.5
            for heart in hearts:
                heart.beat(serving)

    return run


@pytest.fixture
def hearts(run):
    hearts = Heart(), Heart()
    run(1, *hearts)
    return hearts


@pytest.fixture
def table(hearts):
    return at_first_bid()


def at_first_bid():
    table = started(new_players(4))
    return change(table, lambda t: restart_clock(t._replace(opens_at=0), t.match, this_moment()))


def is_timed_out(table):
    assert time.time() >= table.deadline
    assert play.meet_deadline(table).version == table.version + 1
    return bool(live.load(table.id).last_timeout)


def until_deadline(table):
    return table.deadline - time.time() + 0.5


def test_with_no_outage_a_turn_times_out(run, hearts, table):
    run(until_deadline(table), *hearts)
    assert is_timed_out(table)


@pytest.mark.parametrize("seconds_left", [10, 2.5])
def test_a_process_that_lives_on_excuses_the_players_of_one_that_died(
    run, hearts, table, seconds_left
):
    run(until_deadline(table) - seconds_left, *hearts)
    run(seconds_left, hearts[1])
    assert not is_timed_out(table)


def test_a_timer_that_rings_before_any_process_has_noted_the_outage_sees_it(run, hearts, table):
    run(until_deadline(table) - 2, *hearts)
    run(2)
    assert not is_timed_out(table)


def test_losing_the_database_for_less_than_a_clock_is_an_outage(run, hearts, table):
    run(3, *hearts)
    run(2)
    run(until_deadline(table), *hearts)
    assert not is_timed_out(table)


def test_a_process_that_started_after_an_outage_knows_of_it(run, hearts, table):
    run(3, *hearts)
    run(3, hearts[0])
    run(until_deadline(table), hearts[0], Heart())
    assert not is_timed_out(table)


def test_a_restart_is_an_outage_even_if_nobody_was_connected(run, hearts, table):
    run(3, *hearts, serving=False)
    run(until_deadline(table), Heart())
    assert not is_timed_out(table)


def test_a_process_that_joins_a_running_site_is_no_outage(run, hearts, table):
    run(3, *hearts)
    run(until_deadline(table), *hearts, Heart())
    assert is_timed_out(table)


def test_nor_is_the_end_of_one_that_had_no_players(run, hearts, table):
    run(3, *hearts)
    hearts[1].beat(serving=False)
    run(until_deadline(table), hearts[0])
    assert is_timed_out(table)


def test_a_dead_process_excuses_no_later_turn(run, hearts):
    run(3, hearts[0])
    table = at_first_bid()
    run(until_deadline(table), hearts[0])
    assert is_timed_out(table)


def test_an_idle_site_writes_nothing(run, hearts):
    run(1, *hearts, serving=False)
    with CaptureQueriesContext(connection) as queries:
        run(3, *hearts, serving=False)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_the_pulses_of_long_dead_processes_are_deleted(run, hearts):
    run(3, hearts[0])
    run(25 * 60 * 60)
    run(1, Heart())
    assert not Pulse.objects.filter(name=hearts[1].name).exists()
