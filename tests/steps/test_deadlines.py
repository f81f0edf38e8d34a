from random import Random

import pytest

from tables.bots.levels import LEVELS
from tables.rules.errors import IllegalMoveError
from tables.rules.ruleset import RULESETS
from tables.state import Stage
from tables.steps import deadlines, presence
from tables.steps.pace import Moment
from tables.steps.refusals import RefusedError
from tests.steps.states import advanced, dealt, expired, moved, stored


def my_turn(table):
    return advanced(table, lambda table: table.to_act == 0)


def away():
    return expired(my_turn(expired(my_turn(dealt(people=1)))))


def test_nothing_happens_before_the_deadline():
    table = dealt()
    assert deadlines.meet_deadline(table, Moment(table.deadline - 0.01)) is table


@pytest.mark.parametrize(("selection", "move"), [(None, "1"), ("6", "6"), ("20", "13")])
def test_a_timeout_makes_the_closest_move_and_says_so(selection, move):
    table = dealt()
    after = expired(table._replace(selection=selection))
    assert after.match.deal.moves == (move,)
    assert after.last_timeout == (table.to_act, move)
    assert (after.automatic, after.selection) == ((1,), None)


def test_two_timeouts_in_a_row_make_a_seat_away():
    assert not expired(my_turn(dealt(people=1))).attendance[0].away
    assert away().attendance[0].away


def test_four_scattered_timeouts_in_a_deal_make_a_seat_away():
    table, states = dealt(people=1), []
    for _ in range(4):
        table = expired(my_turn(moved(my_turn(table))))
        states.append(table.attendance[0].away)
    assert states == [False, False, False, True]


def test_a_bot_plays_an_away_seat_at_its_own_pace():
    table = my_turn(away())
    assert table.deadline - table.opens_at < 1.5
    assert expired(table).attendance[0].automatic_moves == 3
    with pytest.raises(RefusedError, match="AWAY"):
        moved(table)


def test_coming_back_on_ones_turn_gives_a_whole_clock():
    table = my_turn(away())
    back = stored(presence.come_back(table, 1, Moment(table.opens_at)))
    assert back.deadline - back.opens_at == pytest.approx(17)
    assert moved(back).attendance[0].timeouts_in_row == 0


def test_someone_who_has_left_only_watches():
    table = presence.leave(dealt(), 1, Moment(0))
    assert table.seat_of(1) is None
    assert table.bot_plays(0)


def test_a_deadline_that_the_server_missed_gives_a_fresh_clock_and_no_blame():
    table = dealt()
    after = expired(table, late=5.1)
    assert after.match == table.match
    assert after.attendance == table.attendance
    assert after.deadline == pytest.approx(table.deadline + 5.1 + 13)
    assert expired(table, late=4.9).last_timeout


def test_a_turn_cut_short_by_a_restart_gets_a_fresh_clock():
    table = dealt()
    after = deadlines.meet_deadline(table, Moment(table.deadline), up_since=table.deadline - 1)
    assert (after.match, after.deadline) == (table.match, table.deadline + 13)


def test_an_outage_early_in_a_turn_also_gives_a_fresh_clock_but_only_one():
    table = dealt()
    after = deadlines.meet_deadline(table, Moment(table.deadline), up_since=table.opens_at + 1)
    assert after.match == table.match
    assert deadlines.meet_deadline(after, Moment(after.deadline), table.opens_at + 1).last_timeout


def test_a_site_that_keeps_failing_gives_each_turn_three_fresh_clocks_and_no_more():
    table, moves = dealt(), []
    for _ in range(8):
        table = deadlines.meet_deadline(table, Moment(table.deadline), up_since=table.deadline)
        moves.append(len(table.match.deal.moves))
    assert moves == [0, 0, 0, 1, 1, 1, 1, 2]


def test_a_bots_illegal_move_meets_the_same_rules_as_a_persons(monkeypatch):
    monkeypatch.setitem(LEVELS, "steady", lambda view, rng: "14")
    with pytest.raises(IllegalMoveError):
        expired(dealt(people=0))


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
@pytest.mark.parametrize("seed", range(12))
def test_a_match_ends_wherever_its_people_vanish(ruleset, seed):
    table = dealt(ruleset, seed=seed)
    vanish_at = [1, 3, 5, 6, 58, 59][seed] if seed < 6 else Random(seed).randrange(110)
    table = advanced(table, lambda table: table.version >= vanish_at or not table.deadline)
    for _ in range(5000):
        table = expired(table) if table.deadline else table
    assert table.stage is Stage.OVER
