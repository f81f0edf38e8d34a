import pytest

from tables.kinds import Kind
from tables.rules.shuffle import deal_hands
from tables.state import Occupant, Stage
from tables.steps import dealing, presence, seating
from tables.steps.pace import Moment
from tables.steps.refusals import RefusedError
from tests.steps.states import advanced, dealt, expired, unstarted

NOW = Moment(0)


def hosted(*friends):
    table = seating.open_seating(unstarted(seats=(Occupant(1, "Host"), None, None, None)), NOW)
    for friend in friends:
        table = seating.sit(table, Occupant(friend, "Friend"), NOW)
    return table


def test_sitting_twice_takes_one_seat():
    assert hosted(2, 2).people() == [0, 1]


def test_a_fifth_person_finds_the_table_full():
    with pytest.raises(RefusedError, match="FULL"):
        hosted(2, 3, 4, 5)


def test_only_the_host_arranges_seats_and_starts():
    steps = ((seating.add_bot, 2), (seating.free_seat, 0, NOW), (seating.start, NOW))
    for step, *arguments in steps:
        with pytest.raises(RefusedError, match="NOT_HOST"):
            step(hosted(2), 2, *arguments)


def test_a_bot_cannot_take_a_persons_seat():
    with pytest.raises(RefusedError, match="SEAT_TAKEN"):
        seating.add_bot(hosted(2), 1, 1)


def test_starting_fills_the_table_and_makes_its_seats_final():
    table = seating.start(hosted(2), 1, NOW)
    assert [occupant.bot for occupant in table.seats] == ["", "", "steady", "steady"]
    with pytest.raises(RefusedError, match="STARTED"):
        seating.free_seat(table, 1, 1, NOW)


def test_the_next_person_hosts_when_the_host_leaves_and_the_last_closes_the_table():
    table = presence.leave(hosted(2), 1, NOW)
    assert table.host_seat == 1
    assert presence.leave(table, 2, NOW).stage is Stage.CLOSED


def test_an_unstarted_table_expires():
    assert expired(hosted(2)).stage is Stage.CLOSED


def test_the_deal_follows_the_last_nonce_and_a_seats_first_nonce_stands():
    table = seating.start(hosted(2), 1, NOW)
    table = dealing.give_nonce(dealing.give_nonce(table, 1, "aa", NOW), 1, "ff", NOW)
    assert table.match is None
    table = dealing.give_nonce(table, 2, "bb", NOW)
    assert table.match.deal.hands == deal_hands(table.seed, "aa,bb,,", 1)


def test_a_nonce_before_the_seats_are_final_is_ignored():
    table = hosted(2)
    assert dealing.give_nonce(table, 1, "aa", NOW) is table


def test_a_nonce_that_does_not_come_in_two_seconds_is_empty():
    table = dealing.give_nonce(seating.start(hosted(2), 1, NOW), 2, "bb", NOW)
    assert table.deadline == 2
    assert expired(table).match.deal.hands == deal_hands(table.seed, ",bb,,", 1)


def test_the_two_seconds_start_when_a_new_page_has_the_commitment():
    table = seating.open_seating(unstarted(people=1), NOW)
    assert dealing.arrive(table, 1, Moment(0.5)).deadline == 2.5
    assert dealing.arrive(table, 1, Moment(40)).deadline == 42


@pytest.mark.parametrize(("people", "seconds"), [(1, 65), (2, 14), (4, 14)])
def test_a_new_table_waits_for_a_slow_page_and_longest_for_its_only_player(people, seconds):
    table = seating.open_seating(unstarted(people=people), NOW)
    assert table.deadline == seconds
    assert expired(table).match


def test_the_score_is_cut_short_only_when_everyone_has_read_it():
    table = advanced(dealt(people=2), lambda table: table.to_act is None)
    one_ready = dealing.ask_for_next_deal(table, 1, NOW)
    assert one_ready.deadline == table.deadline
    assert dealing.ask_for_next_deal(one_ready, 2, NOW).deadline == table.opens_at


def test_a_rematch_keeps_seats_and_starts_when_the_last_person_accepts():
    table = seating.open_seating(unstarted(seats=seating.rematch_seats(dealt(people=2), 0)), NOW)
    with pytest.raises(RefusedError, match="FULL"):
        seating.sit(table._replace(kind=Kind.LISTED), Occupant(9, "Stranger"), NOW)
    assert seating.sit(table, Occupant(2, "Player 2"), NOW).stage is Stage.SHUFFLING
