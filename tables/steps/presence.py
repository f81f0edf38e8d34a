"""Leaving a table, and taking a seat back from its stand-in."""

from tables.policy import conduct
from tables.policy.pace import Moment
from tables.state import RUNNING_STAGES, Stage, TableState
from tables.steps.refusals import require_seat
from tables.steps.seating import stand_up
from tables.steps.tempo import end_break
from tables.steps.turns import restart_clock


def come_back(table: TableState, player_id: int | None, moment: Moment) -> TableState:
    seat = require_seat(table, player_id)
    if table.stage is not Stage.PLAYING or not table.attendance[seat].away:
        return table
    table = table.with_attendance(seat, conduct.after_coming_back(table.attendance[seat]))
    return _hand_over(table, seat, moment)


def leave(table: TableState, player_id: int | None, moment: Moment) -> TableState:
    """Before the start this frees the seat. After it, a bot plays the seat to the end."""
    seat = table.seat_of(player_id)
    if seat is None:
        return table
    if table.stage is Stage.SEATING:
        return stand_up(table, seat, moment)
    occupant = table.seats[seat]
    if occupant and table.stage in RUNNING_STAGES:
        table = table.with_occupant(seat, occupant._replace(left=True))
        return _hand_over(end_break(table, moment), seat, moment)
    return table


def _hand_over(table: TableState, seat: int, moment: Moment) -> TableState:
    if table.match and table.to_act == seat and not table.on_break:
        return restart_clock(table, table.match, moment)
    return table
