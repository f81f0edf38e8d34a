"""The line for a seat, and who plays next."""

from random import Random

import pytest

from tables.kinds import Kind
from tables.rules.ruleset import ESLI, GOMMELI, IHALELI
from tables.state import Occupant, Stage
from tables.steps import presence, seating
from tables.steps.lineup import next_lineup
from tables.steps.pace import Moment
from tables.steps.refusals import RefusedError
from tests.steps.states import advanced, dealt, unstarted

NOW = Moment(0)
WAITING = tuple(Occupant(pk, f"Late {pk}") for pk in range(11, 24))


def finished(game=IHALELI, people=4, waiting=0, seed=0):
    table = dealt(game, people, seed, length=1, latecomers=WAITING[:waiting])
    return advanced(table, lambda each: each.deadline is None)


def ids(people):
    return [each.player_id if each else None for each in people]


def test_those_who_wait_take_the_seats_of_bots_and_nobody_else_moves():
    table = finished(people=2, waiting=1)
    lineup = next_lineup(table, table.seats[1], 4)
    assert ids(lineup.seats) == [1, 2, 11, None] and lineup.seats[3].bot
    assert [each.reserved for each in lineup.seats] == [True, False, True, False]
    assert (lineup.latecomers, lineup.host_seat) == ((), 1)


@pytest.mark.parametrize("seed", range(30))
def test_nobody_is_lost_and_only_the_last_placed_make_way(seed):
    rng = Random(seed)
    game, size = rng.choice([IHALELI, ESLI, GOMMELI]), rng.choice([3, 4, 4])
    table = finished(game, rng.randint(1, game.seats), rng.randint(0, 5), seed)
    everyone = [each for each in (*table.seats, *table.latecomers) if not each.bot]
    asker = rng.choice(everyone)
    seats, line, host = next_lineup(table, asker, size)
    seated = [each for each in seats if each and not each.bot]
    assert sorted(ids(seated) + ids(line)) == sorted(ids(everyone))
    assert len(seats) == size and len(seated) == min(size, len(everyone)) and seats[host] in seated
    assert set(ids(table.latecomers[:size])) <= set(ids(seated))
    place = {each.player_id: table.match.places[seat] for seat, each in enumerate(table.seats)}
    for out in (each for each in ids(line) if each in place):
        assert all(place[out] >= place.get(each, 0) for each in ids(seated))
    assert [each.player_id for each in seated if not each.reserved] in ([], [asker.player_id])


def test_the_first_to_sit_hosts_a_table_whose_asker_had_to_make_way():
    table = finished(waiting=1)
    last = table.seats[table.match.places.index(max(table.match.places))]
    seats, line, host = next_lineup(table, last, 4)
    following = unstarted(IHALELI, seats=seats, latecomers=line, host_seat=host)
    assert ids(line) == [last.player_id] and not following.people()
    after = seating.sit(following, WAITING[0], NOW)
    assert after.host_seat == after.seat_of(11)


def test_at_the_start_those_at_hand_get_the_seats_that_nobody_took_up():
    seats = (Occupant(1, "Host"), Occupant(bot="easy"), Occupant(3, reserved=True), Occupant(4))
    table = unstarted(seats=seats, latecomers=WAITING[:3])
    one = seating.start(table, 1, NOW, at_hand=[12])
    assert ids(one.seats) == [1, None, 12, 4] and ids(one.latecomers) == [11, 13]
    assert one.stage is Stage.SHUFFLING and one.nonces[2] is None
    assert ids(seating.start(table, 1, NOW, at_hand=[11, 12, 13]).seats) == [1, 12, 11, 4]


def test_a_friend_takes_a_bots_seat_in_a_full_waiting_room():
    assert ids(seating.sit_or_wait(unstarted(people=3), WAITING[0], NOW).seats) == [1, 2, 3, 11]


@pytest.mark.parametrize("table", [unstarted(), dealt()])
def test_a_friend_who_finds_no_seat_joins_the_line_once_and_can_step_out(table):
    after = seating.sit_or_wait(table, WAITING[0], NOW)
    assert after.latecomers == WAITING[:1]
    assert seating.sit_or_wait(after, WAITING[0], NOW) is after
    assert not presence.leave(after, 11, NOW).latecomers


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (unstarted(kind=Kind.LISTED), "FULL"),
        (dealt(kind=Kind.QUICK), "STARTED"),
        (dealt(people=1, kind=Kind.SOLO), "STARTED"),
        (dealt(latecomers=WAITING[1:]), "FULL"),
    ],
)
def test_there_is_no_line_among_strangers_and_a_line_has_an_end(table, reason):
    with pytest.raises(RefusedError, match=reason):
        seating.sit_or_wait(table, WAITING[0], NOW)


def test_leaving_a_match_is_no_way_to_the_front():
    table = finished(waiting=1)
    leaver = table.seats[0]
    table = table.with_occupant(0, leaver._replace(left=True))
    asking = next_lineup(table, leaver, 4)
    assert (ids(asking.seats), ids(asking.latecomers)) == ([11, 2, 3, 4], [1])
    assert not next_lineup(table, table.seats[1], 4, others=[leaver]).latecomers


def test_a_seat_that_is_given_up_goes_to_the_first_in_line():
    after = presence.leave(unstarted(latecomers=WAITING[:2]), 1, NOW)
    assert (ids(after.seats), ids(after.latecomers), after.host_seat) == ([11, 2, 3, 4], [12], 1)


def test_a_friend_whose_kept_seat_was_freed_can_still_come():
    table = unstarted().with_occupant(1, Occupant(2, reserved=True))
    assert seating.sit(seating.free_seat(table, 1, 1, NOW), Occupant(2), NOW).seat_of(2) == 1


def test_anyone_who_sits_at_a_rooms_table_can_start_it():
    assert seating.start(unstarted(room_id=1), 3, NOW).stage is Stage.SHUFFLING
    for table, player_id in ((unstarted(), 3), (unstarted(room_id=1), 11)):
        with pytest.raises(RefusedError, match=r"NOT_HOST|WATCHING"):
            seating.start(table, player_id, NOW)
