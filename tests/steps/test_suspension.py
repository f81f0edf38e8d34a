from contextlib import suppress
from random import Random

import pytest

from tables import storage
from tables.rules.ruleset import IHALELI
from tables.state import Lapse, Stage
from tables.steps import deadlines, dealing, presence, tempo, turns
from tables.steps.pace import BID_CLOCK, LAG_ALLOWANCE, LONGEST_BREAK, Moment, Pace
from tables.steps.refusals import RefusedError
from tables.steps.suspension import (
    LONGEST_SUSPENSION,
    UNCLAIMED_AFTER,
    come_into_sight,
    crowd_out,
    expire,
    suspend,
    suspend_if_unclaimed,
)
from tests.steps.states import advanced, dealt, every_version, unstarted

ME = 1
DAY = 24 * 60 * 60


def at_my_bid():
    return advanced(dealt(people=1), lambda table: table.waits_for_person)


def at_the_score():
    return advanced(dealt(IHALELI, people=1), lambda table: table.chooser is None)


@pytest.mark.parametrize(
    "table",
    [
        dealt(people=2),
        dealt(people=1, rated=True),
        presence.leave(dealt(people=2), 2, Moment(0)),
        unstarted(people=1),
    ],
    ids=["company", "rated", "company that has left", "a waiting room"],
)
def test_other_tables_never_wait(table):
    assert suspend(table, Moment(1)) is table
    assert suspend_if_unclaimed(table, Moment(DAY)) is table
    assert come_into_sight(table, Moment(DAY)) is table


@pytest.mark.parametrize("seed", range(3))
def test_at_any_point_of_a_match_nothing_moves_it_and_it_returns_as_it_was(seed):
    random = Random(seed)
    for table in every_version(dealt(IHALELI, people=1, seed=seed, length=2)):
        if table.stage is Stage.OVER:
            assert suspend(table, Moment(table.opens_at)) is table
            continue
        waiting = suspend(table, Moment(table.opens_at))
        later = Moment(table.opens_at + random.uniform(1, 6 * DAY))
        assert (waiting.suspended, waiting.deadline) == (True, None)
        assert suspend(waiting, later) is deadlines.meet_deadline(waiting, later) is waiting
        for step in (tempo.take_break, tempo.resume, presence.come_back, dealing.ask_for_next_deal):
            with suppress(RefusedError):
                assert step(waiting, ME, later) is waiting
        with pytest.raises(RefusedError):
            turns.play(waiting, ME, "pass", waiting.version, later)
        back = come_into_sight(waiting, later)
        assert back.deadline - later.now == pytest.approx(table.deadline - table.opens_at)
        assert back._replace(opens_at=table.opens_at, deadline=table.deadline) == table


def test_a_deadline_that_no_process_claims_suspends_the_match():
    table = at_my_bid()
    assert suspend_if_unclaimed(table, Moment(table.deadline + UNCLAIMED_AFTER - 0.1)) is table
    waiting = suspend_if_unclaimed(table, Moment(table.deadline + UNCLAIMED_AFTER))
    assert (waiting.suspended, waiting.match) == (True, table.match)


@pytest.mark.parametrize(
    ("table", "whole"),
    [(at_my_bid(), BID_CLOCK + LAG_ALLOWANCE), (at_the_score(), Pace().score_pause)],
    ids=["a turn", "the score"],
)
def test_an_unnoticed_return_gets_a_new_clock_only_once_half_has_gone(table, whole):
    assert come_into_sight(table, Moment(table.opens_at + whole * 0.4)) is table
    now = Moment(table.opens_at + whole * 0.9)
    back = come_into_sight(table, now)
    assert back.deadline == pytest.approx(now.now + whole)
    assert come_into_sight(back, now) is back


def test_a_break_is_still_there_on_an_early_return_and_gone_on_a_late_one():
    paused = tempo.take_break(at_my_bid(), ME, Moment(10))
    waiting = suspend(paused, Moment(20))
    assert come_into_sight(waiting, Moment(30)) == paused
    late = come_into_sight(waiting, Moment(LONGEST_BREAK + 60))
    assert (late.on_break, late.match) == (False, paused.match)
    assert late.deadline == LONGEST_BREAK + 60 + BID_CLOCK + LAG_ALLOWANCE
    assert storage.restore(paused, storage.dump(waiting)).break_ends == paused.deadline


def test_a_match_that_was_never_opened_still_takes_its_players_nonce():
    waiting = suspend(dealing.ask_for_nonces(unstarted(people=1), Moment(0), False), Moment(70))
    assert dealing.give_nonce(waiting, ME, "ab", Moment(80)) is waiting
    assert dealing.arrive(waiting, ME, Moment(80)).deadline is None
    table = dealing.give_nonce(come_into_sight(waiting, Moment(DAY)), ME, "ab", Moment(DAY + 1))
    assert (table.stage, table.salt) == (Stage.PLAYING, "ab,,,")


@pytest.mark.parametrize("step", [expire, come_into_sight])
def test_it_closes_after_seven_days(step):
    waiting = suspend(at_my_bid(), Moment(5))
    assert LONGEST_SUSPENSION == 7 * DAY
    assert step(waiting, Moment(LONGEST_SUSPENSION + 4)).stage is Stage.PLAYING
    closed = step(waiting, Moment(LONGEST_SUSPENSION + 5))
    assert (closed.stage, closed.lapse, closed.suspended) == (Stage.CLOSED, Lapse.EXPIRED, False)


def test_one_that_has_just_gone_on_is_not_closed():
    table = at_my_bid()
    assert crowd_out(table) is expire(table, Moment(30 * DAY)) is table
