"""A move that a page makes because there is no other."""

import pytest

from tables.rules.errors import IllegalMoveError
from tables.rules.ruleset import IHALELI
from tables.state import Attendance
from tables.steps.conduct import is_leaver
from tables.steps.pace import Moment
from tables.steps.presence import come_back
from tables.steps.refusals import RefusedError
from tables.steps.turns import play_forced
from tests.steps.states import advanced, dealt, every_version, expired, moved, stored


def is_forced(table):
    return table.waits_for_person and len(table.match.deal.legal()) == 1


def forced(table, move=None):
    move = move or table.match.deal.legal()[0]
    player_id = table.match.deal.chooser + 1
    return stored(play_forced(table, player_id, move, table.version, Moment(table.opens_at)))


@pytest.mark.parametrize("seed", range(3))
def test_it_is_taken_only_with_no_choice_and_differs_only_in_attendance(seed):
    turns = [t for t in every_version(dealt(IHALELI, seed=seed, length=1)) if t.waits_for_person]
    assert 4 <= sum(map(is_forced, turns)) < len(turns)
    for table in turns:
        if is_forced(table):
            assert forced(table) == moved(table)._replace(attendance=table.attendance)
        else:
            with pytest.raises(RefusedError, match="NOT_FORCED"):
                forced(table)


def test_it_must_still_be_the_legal_card():
    table = advanced(dealt(IHALELI), is_forced)
    deal = table.match.deal
    with pytest.raises(IllegalMoveError):
        forced(table, next(card for card in deal.hands[deal.to_act] if card not in deal.legal()))


def test_it_neither_brings_back_an_away_seat_nor_ends_an_excuse():
    table = advanced(dealt(IHALELI), is_forced)
    seat = table.chooser
    with pytest.raises(RefusedError, match="AWAY"):
        forced(table.with_attendance(seat, Attendance(away=True)))
    assert forced(table.with_excuse(seat, True)).excused == (seat,)


@pytest.mark.parametrize("seed", range(3))
def test_an_open_page_hides_no_absence(seed):
    table, missed, unasked = dealt(IHALELI, people=1, seed=seed, length=2), 0, 0
    while table.deadline is not None:
        if is_forced(table):
            table, unasked = forced(table), unasked + 1
            continue
        missed += table.waits_for_person
        table = expired(table)
        assert table.attendance[0].away is (missed == 2) or table.attendance[0].timeouts_in_deal > 3
        if table.attendance[0].away:
            table, missed = stored(come_back(table, 1, Moment(table.opens_at))), 0
    attendance = table.attendance[0]
    assert unasked
    assert attendance.automatic_moves == attendance.moves
    assert is_leaver(False, attendance)
