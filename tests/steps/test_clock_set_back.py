import pytest

from tables.rules.ruleset import IHALELI
from tables.steps import deadlines, seating, tempo
from tables.steps.pace import Moment, Pace
from tests.steps.states import dealt, every_version, unstarted
from tests.steps.test_seating import NOW, hosted


def tables_in_every_phase():
    yield hosted(2)
    yield seating.open_seating(unstarted(people=1), NOW)
    yield tempo.take_break(dealt(people=1), 1, NOW)
    yield dealt(people=4, relaxed=True)
    yield from (each for each in every_version(dealt(IHALELI, people=2, length=2)) if each.deadline)


@pytest.mark.parametrize("back", [30, 3600, 365 * 86400])
def test_a_table_waits_no_longer_than_it_meant_to(back):
    for table in tables_in_every_phase():
        moment = Moment(table.opens_at - back)
        after = deadlines.meet_deadline(table, moment)
        assert after.deadline - moment.now == pytest.approx(table.deadline - table.opens_at)
        assert (after.opens_at, after.match, after.turn) == (moment.now, table.match, table.turn)
        assert deadlines.meet_deadline(after, moment) is after


def test_a_right_clock_changes_nothing_even_during_the_pause_after_a_trick():
    for table in tables_in_every_phase():
        assert deadlines.meet_deadline(table, Moment(table.opens_at - Pace().trick_pause)) is table
