import json
from contextlib import suppress
from random import Random

import pytest

from tables import storage
from tables.state import Occupant, Stage
from tables.steps import deadlines, dealing, presence, seating, tempo, turns
from tables.steps.pace import MOST_BREAKS, Moment
from tables.steps.refusals import RefusedError
from tests.steps.states import advanced, dealt, expired, moved, stored, unstarted

ME = 1


def alone(until=lambda table: table.to_act == 0, **fields):
    return advanced(dealt(people=1, **fields), until)


def paused(table):
    return stored(tempo.take_break(table, ME, Moment(table.opens_at)))


def refused(reason):
    return pytest.raises(RefusedError, match=reason)


@pytest.mark.parametrize(
    ("table", "player", "reason"),
    [
        (dealt(people=2), ME, "NOT_ALONE"),
        (dealt(people=1, rated=True), ME, "NOT_ALONE"),
        (presence.leave(dealt(people=2), 2, Moment(0)), ME, "NOT_ALONE"),
        (dealt(people=1), None, "WATCHING"),
        (unstarted(people=1), ME, "NOT_PLAYING"),
    ],
)
def test_only_a_player_alone_with_bots_and_unrated_sets_the_tempo(table, player, reason):
    with refused(reason):
        tempo.take_break(table, player, Moment(0))
    with refused(reason):
        tempo.set_speed(table, player, True)


def test_fast_bots_take_a_quarter_of_the_time_and_leave_the_clock_alone():
    usual = alone()
    fast = tempo.set_speed(usual, ME, True)
    assert fast.deadline == usual.deadline
    assert tempo.set_speed(fast, ME, True) is fast
    usual, fast = moved(usual), moved(fast)
    assert fast.bot_plays(fast.to_act)
    assert 4 * (fast.deadline - fast.opens_at) == pytest.approx(usual.deadline - usual.opens_at)


def test_a_finished_trick_still_shows_with_fast_bots():
    table = alone(lambda t: len(t.match.deal.trick.cards) == 3 and t.to_act != 0, fast_bots=True)
    assert expired(table).opens_at - table.deadline == pytest.approx(0.9)


@pytest.mark.parametrize("to_act", [0, 1, None], ids=["my turn", "a bot's turn", "the score"])
def test_a_break_stops_everything_for_ten_minutes_and_then_the_turn_starts_anew(to_act):
    before = alone(lambda table: table.to_act == to_act)
    table = paused(before)
    assert deadlines.meet_deadline(table, Moment(before.opens_at + 599.9)) is table
    after = expired(table)
    assert not after.on_break
    assert (after.match, after.attendance) == (before.match, before.attendance)
    assert after.deadline == pytest.approx(before.deadline + 600)


def test_nothing_is_played_or_dealt_in_a_break_and_asking_again_does_not_lengthen_it():
    table = paused(alone())
    with refused("ON_BREAK"):
        turns.play(table, ME, "3", table.version, Moment(9))
    with refused("ON_BREAK"):
        dealing.ask_for_next_deal(paused(alone(lambda t: t.to_act is None)), ME, Moment(999))
    assert tempo.take_break(table, ME, Moment(300)) is table


def test_resuming_gives_a_whole_clock_once():
    table = tempo.resume(paused(alone()), ME, Moment(100))
    assert (table.on_break, table.deadline) == (False, 113)
    assert tempo.resume(table, ME, Moment(110)) is table
    with refused("WATCHING"):
        tempo.resume(paused(alone()), None, Moment(100))


def test_a_break_that_ends_in_an_outage_costs_no_turn():
    table = paused(alone())
    back = table.deadline + 3000
    after = deadlines.meet_deadline(table, Moment(back), up_since=back)
    assert (after.match, after.deadline, after.fresh_clocks) == (table.match, back + 13, 0)


def test_an_expert_does_not_think_in_a_break():
    table = alone(lambda table: table.to_act == 1).with_occupant(1, Occupant(bot="expert"))
    assert not deadlines.expert_is_to_act(paused(table))
    assert deadlines.expert_is_to_act(expired(paused(table)))


def test_coming_back_keeps_a_break_and_resuming_takes_the_seat_back():
    table = alone()
    table = paused(table.with_attendance(0, table.attendance[0]._replace(away=True)))
    assert presence.come_back(table, ME, Moment(50)).deadline == table.deadline
    assert not tempo.resume(table, ME, Moment(50)).bot_plays(0)


def test_leaving_or_closing_ends_a_break():
    table = paused(alone(lambda table: table.to_act == 1))
    left = presence.leave(table, ME, Moment(50))
    assert not left.on_break
    assert left.deadline is None
    assert not seating.close(table).on_break


def test_even_the_shortest_breaks_run_out():
    table = alone()
    for _ in range(MOST_BREAKS):
        table = tempo.resume(paused(table), ME, Moment(table.opens_at))
    with refused("NO_MORE_BREAKS"):
        paused(table)


@pytest.mark.parametrize("seed", range(3))
def test_a_match_ends_whatever_is_done_to_its_tempo_and_every_version_can_be_stored(seed):
    rng, table, now = Random(seed), dealt(people=1, seed=seed, length=30), 0
    steps = (tempo.take_break, tempo.resume, presence.come_back, dealing.ask_for_next_deal)
    while table.stage is Stage.PLAYING:
        before = table
        with suppress(RefusedError):
            table = tempo.set_speed(table, ME, rng.random() < 0.5)
            table = rng.choice(steps)(table, ME, Moment(now))
        assert table.match == before.match
        assert storage.restore(before, storage.dump(table))._replace(deadline=0) == table._replace(
            deadline=0
        )
        now, table = table.deadline, expired(table)
        assert now < (MOST_BREAKS + 6) * 600


def test_a_state_stored_without_a_tempo_loads_with_the_usual_one():
    table = alone()
    fields = json.loads(storage.dump(table))
    for name in ("fast_bots", "on_break", "breaks_taken"):
        del fields[name]
    assert storage.restore(table, json.dumps(fields)) == table
