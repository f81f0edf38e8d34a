"""A break by agreement."""

import pytest

from tables.kinds import Kind
from tables.state import Attendance
from tables.steps import presence, tea
from tables.steps.pace import LAST_CALL, MOST_BREAKS, TEA_ASKED_FOR, TEA_BREAK, Moment
from tables.steps.refusals import RefusedError
from tests.steps.states import advanced, dealt, expired, moved

NOW = Moment(100)


def at_tea(people=4):
    table = tea.ask(dealt(people=people), 1, NOW)
    for player_id in range(2, people + 1):
        assert not table.on_break
        table = tea.agree(table, player_id, NOW)
    return table


def test_it_starts_when_the_last_person_agrees_and_ends_by_itself():
    table = at_tea(people=3)
    assert (table.on_break, table.deadline, table.breaks_taken) == (True, 100 + TEA_BREAK, 1)
    with pytest.raises(RefusedError, match="ON_BREAK"):
        moved(table)
    after = expired(table)
    assert not after.on_break and after.match == table.match and after.deadline > table.deadline


def test_play_goes_on_while_it_is_asked_for_and_the_request_lapses():
    table = tea.ask(dealt(), 1, NOW)
    assert tea.ask(table, 1, NOW) is table and moved(table).tea_votes == (0,)
    assert not moved(table._replace(opens_at=101 + TEA_ASKED_FOR)).tea_votes


def test_one_no_ends_the_request_and_it_cannot_be_repeated_at_once():
    table = tea.decline(tea.ask(dealt(), 1, NOW), 3, NOW)
    assert not table.tea_votes and table.announcement.player_id == 3
    assert tea.agree(table, 2, NOW) is table is tea.decline(table, 2, NOW)
    with pytest.raises(RefusedError, match="JUST_ASKED"):
        tea.ask(table, 1, Moment(105))
    assert tea.ask(table, 1, Moment(125)).tea_votes == (0,)


def test_nobody_waits_for_the_vote_of_someone_who_has_gone():
    asked = tea.ask(dealt(people=2), 1, NOW)
    assert presence.leave(asked, 2, NOW).on_break
    nearly_away = asked.with_attendance(1, Attendance(timeouts_in_row=1))
    assert expired(advanced(nearly_away, lambda each: each.chooser == 1)).on_break


def test_it_ends_when_all_are_back_and_soon_when_half_are():
    table = tea.resume(at_tea(), 1, NOW)
    assert tea.resume(table, 1, NOW) is table and table.deadline == 100 + TEA_BREAK
    table = tea.resume(table, 2, NOW)
    assert table.on_break and table.deadline == 100 + LAST_CALL
    table = tea.resume(tea.resume(table, 3, NOW), 4, NOW)
    assert not (table.on_break or table.tea_votes)
    assert tea.resume(table, 4, NOW) is table is tea.agree(table, 4, NOW)


def test_someone_who_leaves_does_not_end_the_others_break():
    assert presence.leave(at_tea(), 1, NOW).on_break


@pytest.mark.parametrize(
    ("table", "player_id", "reason"),
    [
        (dealt(kind=Kind.LISTED), 1, "NOT_FRIENDS"),
        (dealt(kind=Kind.QUICK, rated=True), 1, "NOT_FRIENDS"),
        (dealt(breaks_taken=MOST_BREAKS), 1, "NO_MORE_BREAKS"),
        (dealt(), 9, "WATCHING"),
    ],
)
def test_it_is_only_for_seated_friends_and_has_a_limit(table, player_id, reason):
    with pytest.raises(RefusedError, match=reason):
        tea.ask(table, player_id, NOW)
