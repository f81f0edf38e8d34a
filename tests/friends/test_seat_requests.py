"""A guest who lost their cookie asks for their seat."""

import re

import pytest

from tables import storage
from tables.board.scene import Scene
from tables.kinds import Kind
from tables.state import Attendance, Occupant, Stage
from tables.steps import presence, seat_requests, seating, takeovers
from tables.steps.pace import Moment
from tables.steps.refusals import RefusedError
from tests.steps.states import dealt, unstarted

NOW, NEW = Moment(0), Occupant(9, "New <i>")


def granted(table, by, seat=1, asker=9):
    return seat_requests.grant(table, seat_requests.request_for(table, by, asker, seat), NOW)


def shown(table, player_id):
    return "".join(Scene(table).fragments(player_id, "en", NOW).contents.values())


def cards(table, player_id):
    return set(re.findall(r'data-(?:move|card)="([SHDC]\w)"', shown(table, player_id)))


def test_the_hand_moves_to_the_new_browser_only_when_the_host_agrees():
    table = dealt().with_attendance(1, Attendance(away=True, timeouts_in_row=2))
    asked, hand = seat_requests.ask(table, NEW, 2), set(table.match.deal.hands[1])
    assert seat_requests.ask(asked, NEW, 2) is asked
    assert (cards(asked, 9), cards(asked, 2)) == (set(), hand)
    assert "New &lt;i&gt;" in shown(asked, 1) and "give_seat" not in shown(asked, 3)
    after = granted(asked, by=1)
    assert (cards(after, 9), cards(after, 2)) == (hand, set())
    assert not (after.attendance[1].away or after.latecomers or after.seat_requests)
    with pytest.raises(RefusedError, match="NO_REQUEST"):
        granted(after, by=1)


def test_a_refusal_is_shown_to_the_asker_and_cannot_be_granted():
    asked = seat_requests.ask(dealt(), NEW, 2)
    after = seat_requests.refuse(asked, seat_requests.request_for(asked, 1, 9, 1))
    assert 'data-seat-request="refused"' in shown(after, 9) and "give_seat" not in shown(after, 1)
    with pytest.raises(RefusedError, match="NO_REQUEST"):
        granted(after, by=1)
    assert granted(seat_requests.ask(after, NEW, 2), by=1).seat_of(9) == 1


@pytest.mark.parametrize(
    ("table", "holder", "judges"),
    [
        (dealt(), 3, {1, 3}),
        (dealt(), 1, {1, 2}),
        (dealt().with_attendance(0, Attendance(away=True)), 2, {2, 3}),
        (presence.leave(dealt(), 1, NOW), 3, {2, 3}),
        (dealt(people=1), 1, {1}),
    ],
)
def test_the_host_or_their_stand_in_or_the_old_browser_answers(table, holder, judges):
    asked = seat_requests.ask(table, NEW, holder)
    for player_id in (1, 2, 3, 4, 9, None):
        if player_id in judges:
            assert granted(asked, player_id, holder - 1).seat_of(9) == holder - 1
        else:
            with pytest.raises(RefusedError, match=r"NOT_HOST|WATCHING"):
                granted(asked, player_id, holder - 1)


@pytest.mark.parametrize(
    ("table", "asker", "reason"),
    [
        (dealt().with_occupant(1, Occupant(2, has_account=True)), NEW, "NOT_A_GUEST"),
        (presence.leave(dealt(), 2, NOW), NEW, "NOT_A_GUEST"),
        (dealt(people=1), NEW, "NOT_A_GUEST"),
        (dealt(), Occupant(1), "NOT_A_GUEST"),
        (presence.leave(dealt(), 3, NOW), Occupant(3), "NOT_A_GUEST"),
        (dealt(kind=Kind.LISTED), NEW, "NOT_FRIENDS"),
    ],
)
def test_nobody_gets_an_accounts_seat_or_a_second_hand(table, asker, reason):
    with pytest.raises(RefusedError, match=reason):
        seat_requests.ask(table, asker, 2)


def test_in_a_waiting_room_the_asker_gives_up_the_seat_that_the_link_gave_them():
    table = seating.sit(unstarted(seats=(Occupant(1), Occupant(2, "Ali"), None, None)), NEW, NOW)
    assert "data-namesake" not in shown(table, 9)
    assert "data-namesake" in shown(table.with_occupant(2, Occupant(9, "ALİ")), 9)
    after = granted(seat_requests.ask(table, NEW, 2), by=1)
    assert after.seats == (Occupant(1), NEW, None, None)


def test_a_host_cannot_grant_their_own_request():
    seats = (NEW, Occupant(2, reserved=True), Occupant(3), Occupant(4))
    asked = seat_requests.ask(unstarted(seats=seats), NEW, 2)
    with pytest.raises(RefusedError, match="NOT_HOST"):
        granted(asked, by=9)
    after = granted(asked, by=3)
    assert (after.seats[:2], after.host_seat, after.stage) == ((None, NEW), 1, Stage.SEATING)


def test_an_answer_is_for_the_seat_that_its_question_named():
    swapped = seat_requests.ask(seat_requests.ask(dealt(), NEW, 2), NEW, 3)
    with pytest.raises(RefusedError, match="NO_REQUEST"):
        granted(swapped, by=1, seat=1)
    assert 'data-send="give_seat" data-seat="2"' in shown(swapped, 1)


def test_the_old_browser_can_get_back_only_the_hand_that_it_has_seen():
    table, old = granted(seat_requests.ask(dealt(people=3), NEW, 2), by=1), Occupant(2)
    table = storage.restore(table._replace(old_browsers=()), storage.dump(table))
    assert seat_requests.askable(table, 2) == {9: 1}
    with pytest.raises(RefusedError, match="SAW_A_HAND"):
        takeovers.take_seat(table, old, NOW)
    assert granted(seat_requests.ask(table, old, 9), by=1, asker=2).seat_of(2) == 1
