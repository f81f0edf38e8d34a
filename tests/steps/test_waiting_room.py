"""Who keeps a seat, and who hosts, while people come and go before the start."""

import pytest

from tables import storage
from tables.kinds import Kind
from tables.state import Occupant, Parting, Stage
from tables.steps import presence, seating
from tables.steps.refusals import RefusedError
from tests.steps.test_seating import NOW, hosted

FRIEND = Occupant(2, "Friend")


def listed(*others):
    return hosted(*others)._replace(kind=Kind.LISTED)


def test_hosting_passes_to_someone_who_is_here_and_a_friend_keeps_their_seat():
    table = seating.go_on_without(hosted(2, 3), gone={0}, here={2}, moment=NOW)
    assert (table.host_seat, table.people()) == (2, [0, 1, 2])


def test_nothing_changes_while_the_host_is_here_or_nobody_is():
    table = hosted(2)
    assert seating.go_on_without(table, gone={1}, here={0}, moment=NOW) is table
    assert seating.go_on_without(table, gone={0, 1}, here=(), moment=NOW) is table


def test_a_stranger_who_has_gone_loses_the_seat_and_may_sit_again():
    table = seating.go_on_without(listed(2), gone={1}, here={0}, moment=NOW)
    assert (table.people(), table.parting_of(2)) == ([0], Parting.ABSENT)
    assert seating.sit(table, FRIEND, NOW).partings == ()


def test_a_listed_table_starts_without_those_who_are_not_there():
    assert seating.start(listed(2, 3), 1, NOW, absent={1}).people() == [0, 2]
    assert seating.stop_waiting(listed(2, 3), NOW, absent={0}).people() == [1, 2]
    assert seating.start(hosted(2, 3), 1, NOW, absent={1}).people() == [0, 1, 2]


def test_a_listed_table_waits_on_for_one_person_and_closes_for_none():
    assert seating.stop_waiting(listed(2), NOW, absent={1}).stage is Stage.SEATING
    assert seating.stop_waiting(listed(2), NOW, absent={0, 1}).stage is Stage.CLOSED


def test_someone_removed_stays_out_until_the_host_relents():
    table = seating.free_seat(hosted(2), 1, 1, NOW)
    with pytest.raises(RefusedError, match="REMOVED"):
        seating.sit(storage.restore(table, storage.dump(table)), FRIEND, NOW)
    assert seating.sit(seating.readmit(table, 1), FRIEND, NOW).people() == [0, 1]


def test_a_stream_of_visitors_neither_grows_the_state_nor_wipes_out_a_removal():
    table = seating.free_seat(hosted(2), 1, 1, NOW)
    for visitor in range(10, 500):
        table = presence.leave(seating.sit(table, Occupant(visitor, "Guest"), NOW), visitor, NOW)
    assert len(table.partings) == seating.MOST_PARTINGS + 1
    assert table.parting_of(2) is Parting.REMOVED


def test_a_late_removal_of_a_bot_spares_the_person_who_has_sat_down_since():
    table = hosted(2)
    assert seating.free_seat(table, 1, 1, NOW, meant=0) is table
    assert seating.free_seat(table, 1, 1, NOW, meant=2).people() == [0]
