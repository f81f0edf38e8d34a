"""Choosing partners in the waiting room."""

from random import Random

import pytest

from tables.kinds import Kind
from tables.rules.ruleset import ESLI, GOMMELI, IHALELI
from tables.state import Occupant, Stage
from tables.steps import seating
from tables.steps.pace import Moment
from tables.steps.refusals import RefusedError
from tests.steps.states import dealt, stored, unstarted

NOW = Moment(0)
BOT = Occupant(bot="easy")


def person(number, **fields):
    return Occupant(number, f"Player {number}", **fields)


def room(*seats, ruleset=ESLI, **fields):
    seats = tuple(person(each) if type(each) is int else each for each in seats)
    return unstarted(ruleset, seats=seats, **fields)


def ids(table):
    return [each and (each.player_id or each.bot) for each in table.seats]


def swapped(table, player_id, seat):
    return stored(seating.change_seat(table, player_id, seat, table.version))


@pytest.mark.parametrize(
    ("ruleset", "order"), [(ESLI, [1, 3, 2, 4]), (IHALELI, [1, 2, 3, 4]), (GOMMELI, [1, 2, 3])]
)
def test_the_first_friend_partners_the_host_and_lone_players_sit_in_order(ruleset, order):
    table = room(1, *[None] * (ruleset.seats - 1), ruleset=ruleset)
    for number in range(2, ruleset.seats + 1):
        table = seating.sit(table, person(number), NOW)
    assert ids(table) == order


def test_a_newcomer_joins_the_host_wherever_the_host_has_moved():
    table = swapped(room(1, None, None, None), 1, 3)
    assert ids(seating.sit(table, person(2), NOW)) == [None, 2, None, 1]


def test_a_newcomer_may_pick_an_empty_seat_or_a_bots_but_not_a_persons():
    table = room(1, BOT, None, None)
    assert ids(seating.sit(table, person(2), NOW, 3)) == [1, "easy", None, 2]
    assert ids(seating.sit(table, person(2), NOW, 1)) == [1, 2, "easy", None]
    with pytest.raises(RefusedError, match="SEAT_TAKEN"):
        seating.sit(table, person(2), NOW, 0)


def test_only_the_host_may_move_a_person_or_a_kept_seat():
    table = room(1, 2, 3, person(4, reserved=True))
    for seat in (0, 2, 3):
        with pytest.raises(RefusedError, match="SEAT_TAKEN"):
            swapped(table, 2, seat)
    table = swapped(table, 1, 3)
    assert (ids(table), table.host_seat, table.seats[0].reserved) == ([4, 2, 3, 1], 3, True)
    assert ids(seating.sit(table, person(4), NOW)) == [4, 2, 3, 1]


def test_a_swap_that_comes_twice_or_late_moves_nobody():
    table = swapped(room(1, 2, 3, 4), 1, 1)
    assert seating.change_seat(table, 1, 1, 0) is table
    with pytest.raises(RefusedError, match="SEATS_CHANGED"):
        seating.change_seat(swapped(table, 1, 3), 1, 1, 0)


@pytest.mark.parametrize("table", [dealt(ESLI), room(1, None, None, None, rated=True)])
def test_nobody_moves_after_the_start_or_at_a_rated_table(table):
    with pytest.raises(RefusedError, match="STARTED"):
        swapped(table, 1, 1)


def test_a_spectator_moves_nobody():
    with pytest.raises(RefusedError, match="WATCHING"):
        swapped(room(1, None, None, None), 9, 1)


def test_any_run_of_swaps_keeps_the_occupants_the_host_and_the_deadline():
    rng, table = Random(0), room(1, 2, BOT, None, kind=Kind.LISTED, deadline=120)
    layouts = set()
    for _ in range(500):
        try:
            table = swapped(table, rng.randint(1, 2), rng.randrange(4))
        except RefusedError:
            continue
        layouts.add(tuple(ids(table)))
        assert {*ids(table)} == {1, 2, "easy", None}
        assert (table.seat_of(1), table.deadline) == (table.host_seat, 120)
        assert table.stage is Stage.SEATING
    assert len(layouts) == 24
