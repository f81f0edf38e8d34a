"""Someone alone with bots sets the tempo: faster bots, or a break.

Players know a break as "Pause". In the code a pause is the short wait after a trick or for a bot.
"""

from tables.state import Stage, TableState
from tables.steps import conduct
from tables.steps.pace import LONGEST_BREAK, MOST_BREAKS, Moment
from tables.steps.refusals import Refusal, RefusedError, require_seat
from tables.steps.turns import restart_clock


def set_speed(table: TableState, player_id: int | None, fast: bool) -> TableState:
    """It counts from the next turn, so that switching to and fro wins no time."""
    _require_solitude(table, player_id)
    return table if table.fast_bots == fast else table._replace(fast_bots=fast)


def take_break(table: TableState, player_id: int | None, moment: Moment) -> TableState:
    """The deadline becomes the break's end, so whoever meets deadlines also ends the break."""
    _require_solitude(table, player_id)
    if table.on_break:
        return table
    if table.breaks_taken >= MOST_BREAKS or not table.policy.pauses:
        raise RefusedError(Refusal.NO_MORE_BREAKS)
    return table._replace(
        on_break=True, breaks_taken=table.breaks_taken + 1, deadline=moment.now + LONGEST_BREAK
    )


def resume(table: TableState, player_id: int | None, moment: Moment) -> TableState:
    """Whoever asks is plainly not away."""
    seat = require_seat(table, player_id)
    if table.on_break and table.attendance[seat].away:
        table = table.with_attendance(seat, conduct.after_coming_back(table.attendance[seat]))
    return end_break(table, moment)


def end_break(table: TableState, moment: Moment) -> TableState:
    if not table.on_break or table.suspended or table.match is None:
        return table
    return restart_clock(table._replace(on_break=False, tea_votes=()), table.match, moment)


def _require_solitude(table: TableState, player_id: int | None) -> None:
    require_seat(table, player_id)
    if table.stage is not Stage.PLAYING:
        raise RefusedError(Refusal.NOT_PLAYING)
    if not table.alone_with_bots:
        raise RefusedError(Refusal.NOT_ALONE)
