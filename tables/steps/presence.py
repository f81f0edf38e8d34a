"""Leaving a table, and taking a seat back from its stand-in or after a ban."""

from tables.state import RUNNING_STAGES, Parting, Stage, TableState
from tables.steps import conduct, tea
from tables.steps.pace import Moment
from tables.steps.refusals import require_seat
from tables.steps.seating import close, stand_up, step_out_of_line
from tables.steps.turns import restart_clock


def come_back(table: TableState, player_id: int | None, moment: Moment) -> TableState:
    seat = require_seat(table, player_id)
    if table.stage is not Stage.PLAYING or not table.attendance[seat].away:
        return table
    table = table.with_attendance(seat, conduct.after_coming_back(table.attendance[seat]))
    return hand_over(table, seat, moment)


def leave(table: TableState, player_id: int | None, moment: Moment) -> TableState:
    """Before the start this frees the seat. After it, a bot plays the seat.

    Only a rated match is played out for nobody, because its leavers must be rated.
    """
    seat = table.seat_of(player_id)
    if seat is None:
        return step_out_of_line(table, player_id)
    if table.stage is Stage.SEATING:
        return stand_up(table, seat, moment, Parting.LEFT)
    if table.suspended:
        return close(table)  # Nobody was kept waiting, so this is not counted as leaving.
    occupant = table.seats[seat]
    if occupant and table.stage in RUNNING_STAGES:
        table = table.with_occupant(seat, occupant._replace(left=True)).with_excuse(seat, False)
        if not (table.rated or table.people()):
            return close(table)
        return tea.settle(hand_over(table, seat, moment), moment)
    return table


def eject(table: TableState, player_id: int, moment: Moment) -> TableState:
    """Like leaving, and no seat is kept for them either."""
    table = leave(table, player_id, moment)
    for seat, occupant in enumerate(table.seats):
        if occupant and occupant.reserved and occupant.player_id == player_id:
            table = table.with_occupant(seat, None)
    return table


def withdraw(table: TableState, player_id: int, moment: Moment) -> TableState:
    """Like leaving, but not by choice, so `reinstate` can undo it."""
    seat, after = table.seat_of(player_id), leave(table, player_id, moment)
    return (
        after
        if seat is None or table.stage not in RUNNING_STAGES
        else after.with_excuse(seat, True)
    )


def reinstate(table: TableState, player_id: int, moment: Moment) -> TableState:
    for seat in table.excused if table.stage in RUNNING_STAGES else ():
        occupant = table.seats[seat]
        if occupant and occupant.left and occupant.player_id == player_id:
            table = table.with_occupant(seat, occupant._replace(left=False))
            return hand_over(table, seat, moment)
    return table


def hand_over(table: TableState, seat: int, moment: Moment) -> TableState:
    """An open hand's turn passes between partners, and what one had selected is not the other's."""
    if table.match and seat in (table.chooser, table.match.deal.chooser) and not table.on_break:
        return restart_clock(table._replace(selection=None), table.match, moment)
    return table
