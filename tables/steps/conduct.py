"""When a person counts as away or as a leaver, what leaving costs, and when talk is barred."""

from collections.abc import Collection

from tables.rules.ruleset import Ruleset
from tables.state import Attendance, TableState

TIMEOUTS_IN_ROW = 2
TIMEOUTS_IN_DEAL = 4

# In seconds.
FIRST_WAIT = 10 * 60
LONGEST_WAIT = 24 * 60 * 60
LEAVING_REMEMBERED = 7 * 24 * 60 * 60


def after_own_move(attendance: Attendance) -> Attendance:
    return attendance._replace(moves=attendance.moves + 1, timeouts_in_row=0)


def after_stand_in_move(attendance: Attendance) -> Attendance:
    return attendance._replace(
        moves=attendance.moves + 1, automatic_moves=attendance.automatic_moves + 1
    )


def after_timeout(attendance: Attendance) -> Attendance:
    in_row, in_deal = attendance.timeouts_in_row + 1, attendance.timeouts_in_deal + 1
    return after_stand_in_move(attendance)._replace(
        timeouts_in_row=in_row,
        timeouts_in_deal=in_deal,
        away=in_row >= TIMEOUTS_IN_ROW or in_deal >= TIMEOUTS_IN_DEAL,
    )


def after_coming_back(attendance: Attendance) -> Attendance:
    return attendance._replace(away=False, timeouts_in_row=0)


def for_new_deal(attendance: Attendance) -> Attendance:
    return attendance._replace(timeouts_in_deal=0, ready=False)


def fewest_turns(ruleset: Ruleset, deals: int) -> int:
    """What missed moves are measured against, at least. An open hand's owner may make only bids."""
    return deals * ruleset.hand_size if ruleset.open_hand else 0


def is_leaver(pressed_leave: bool, attendance: Attendance, fewest_turns: int = 0) -> bool:
    """At the end of a match. Whoever has come back may have missed half of their moves."""
    forgiven = max(attendance.moves, fewest_turns) / (4 if attendance.away else 2)
    return pressed_leave or attendance.automatic_moves > forgiven


def hushes_deals(table: TableState) -> bool:
    """Whether partners here could gain rating by signalling their hands."""
    return table.rated and table.ruleset.seats_per_side > 1


def is_hushed(table: TableState) -> bool:
    return hushes_deals(table) and table.to_act is not None


def wait_after(leavings: Collection[float], now: float) -> float:
    """What remains of the wait that leaving at these times has earned. The first time is free."""
    latest = max(leavings, default=now)
    repeats = sum(latest - time < LEAVING_REMEMBERED for time in leavings) - 1
    if repeats < 1:
        return 0.0
    return max(0.0, latest + min(FIRST_WAIT << (repeats - 1), LONGEST_WAIT) - now)
