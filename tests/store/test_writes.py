import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from tables.models import PlayedDeal, Seat, Table
from tables.rules.record import replay
from tables.rules.ruleset import CLASSIC
from tables.state import Stage
from tables.steps.refusals import RefusedError
from tables.store import live, play, seating, writes
from tables.store.records import record_of
from tests.store.rows import new_players, played, started

pytestmark = pytest.mark.django_db


def race(*calls):
    """Each call's result, or its refusal, when all start together on their own connections."""
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            return call()
        except RefusedError as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def mover(table):
    return table.seats[table.to_act].player_id


def overdue(table):
    Table.objects.filter(pk=table.id).update(deadline=time.time() - 1)
    return live.reload(table)


def test_the_same_move_sent_twice_is_made_once():
    table = started(new_players(4))
    play.move(table, mover(table), "5", table.version)
    with pytest.raises(RefusedError, match="STALE"):
        play.move(table, mover(table), "5", table.version)
    assert live.load(table.id).match.deal.moves == ("5",)


def test_an_out_of_date_copy_refuses_no_good_move():
    old = started(new_players(4))
    table = play.move(old, mover(old), "5", old.version)
    assert play.move(old, mover(table), "6", table.version).match.deal.moves == ("5", "6")


@pytest.mark.django_db(transaction=True)
def test_two_taps_racing_two_timers_make_one_move():
    for _ in range(5):
        table = overdue(started(new_players(4)))

        def tap(table=table):
            return play.move(table, mover(table), "7", table.version)

        def timer(table=table):
            return play.meet_deadline(table)

        race(tap, timer, tap, timer)
        assert live.load(table.id).match.deal.moves in (("7",), ("pass",))


@pytest.mark.django_db(transaction=True)
def test_of_people_racing_for_the_last_seat_one_gets_it():
    host, *players = new_players(7)
    table = seating.open_private(host, CLASSIC, 101, relaxed=False)
    for player in players[:2]:
        table = seating.sit(table, player)
    results = race(*[lambda player=player: seating.sit(table, player) for player in players[2:]])
    assert sum(isinstance(result, RefusedError) for result in results) == 3
    assert Seat.objects.count() == 4


@pytest.mark.django_db(transaction=True)
def test_everyone_who_asks_for_a_rematch_at_once_gets_the_same_one():
    players = new_players(3)
    table = played(started(players))
    results = race(*[lambda player=player: seating.rematch(table, player) for player in players])
    assert len({result.code for result in results}) == 1
    following = live.load(results[0].id)
    assert following.stage is Stage.SHUFFLING
    assert following.seed != table.seed


def test_a_lapsed_rematch_can_be_offered_again():
    players = new_players(2)
    table = played(started(players))
    first = play.leave(seating.rematch(table, players[0]), players[0].pk)
    assert seating.rematch(live.reload(table), players[1]).code != first.code


def test_a_selection_changes_no_version_and_reaches_another_processs_timer():
    table = overdue(started(new_players(4)))
    play.select(table, mover(table), "9", table.version)
    assert live.load(table.id).version == table.version
    after = play.meet_deadline(table)
    assert after.match.deal.moves == ("9",)
    assert live.load(table.id).selection is None


def test_the_last_move_and_the_results_are_one_transaction(monkeypatch):
    def about_to_end(table):
        return table.to_act is not None and sum(map(len, table.match.deal.hands)) == 1

    monkeypatch.setattr("secrets.token_hex", lambda size: "1" * 64)
    table = played(started(new_players(4)), until=about_to_end)
    with monkeypatch.context() as patch:
        patch.setattr(writes, "record_results", lambda *arguments: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            played(table)
    assert live.load(table.id) == table
    assert not PlayedDeal.objects.exists()


def test_a_finished_match_stores_its_results_and_a_record_that_replays():
    table = played(started(new_players(2), length=3))
    totals = list(Seat.objects.order_by("number").values_list("total", flat=True))
    assert totals == list(replay(record_of(table)).totals) == list(table.match.totals)
    assert Seat.objects.get(place=1).number == table.match.winner


def test_a_version_is_announced_only_after_its_commit(django_capture_on_commit_callbacks):
    table, heard = started(new_players(4)), []

    def listen(table, **signal):
        heard.append(table.version)

    writes.table_changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        play.move(table, mover(table), "5", table.version)
        assert heard == []
    assert heard == [table.version + 1]
