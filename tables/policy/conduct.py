"""When a person counts as away."""

from tables.state import Attendance

TIMEOUTS_IN_ROW = 2
TIMEOUTS_IN_DEAL = 4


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
