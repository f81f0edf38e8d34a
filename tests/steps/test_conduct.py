import pytest

from tables.rules.ruleset import CLASSIC, IHALELI
from tables.state import Attendance
from tables.steps.conduct import is_leaver, wait_after
from tables.steps.pace import Moment
from tables.steps.presence import come_back
from tests.steps.states import advanced, dealt, every_version, expired, stored

DAY = 24 * 60 * 60


def ended(table):
    return advanced(table, lambda later: later.deadline is None)


@pytest.mark.parametrize(("automatic", "leaver"), [(0, False), (10, False), (11, True)])
def test_someone_still_away_may_have_missed_a_quarter_of_their_moves(automatic, leaver):
    assert is_leaver(False, Attendance(away=True, moves=40, automatic_moves=automatic)) is leaver


@pytest.mark.parametrize(("automatic", "leaver"), [(11, False), (20, False), (21, True)])
def test_someone_who_is_back_may_have_missed_half(automatic, leaver):
    assert is_leaver(False, Attendance(moves=40, automatic_moves=automatic)) is leaver


def test_pressing_leave_makes_a_leaver_however_late():
    assert is_leaver(True, Attendance(moves=100))


@pytest.mark.parametrize(("ruleset", "silence"), [(CLASSIC, 45), (IHALELI, 120)])
def test_a_short_loss_of_signal_makes_no_leaver(ruleset, silence):
    turns = [table for table in every_version(dealt(ruleset, people=1)) if table.to_act == 0]
    for table in turns[:15:3]:
        back_at = table.opens_at + silence
        while table.deadline is not None and table.deadline < back_at:
            table = expired(table)
        attendance = ended(stored(come_back(table, 1, Moment(back_at)))).attendance[0]
        assert attendance.automatic_moves >= 2
        assert not is_leaver(False, attendance)


def test_an_outage_at_every_turn_makes_no_move_for_anyone():
    for table in every_version(dealt(people=4, length=1)):
        if table.to_act is not None:
            assert expired(table, late=600).attendance == table.attendance


def test_the_wait_starts_at_the_second_leaving_and_doubles_up_to_a_day():
    minutes = [wait_after([0.0] * times, now=0) / 60 for times in (0, 1, 2, 3, 4, 9, 10, 2000)]
    assert minutes == [0, 0, 10, 20, 40, 1280, 1440, 1440]


def test_the_wait_runs_down_from_the_latest_leaving():
    assert [wait_after([0, DAY], now=DAY + later) for later in (100, 600, 900)] == [500, 0, 0]


def test_leaving_is_forgotten_after_a_week():
    assert wait_after([0, 7 * DAY], now=7 * DAY) == 0
