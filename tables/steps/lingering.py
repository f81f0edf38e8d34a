"""Someone alone with bots may read a deal's arithmetic, or a hint, for longer than usual."""

from tables.state import Stage, TableState
from tables.steps.pace import Moment
from tables.steps.turns import restart_clock

# Seconds, so that a page that was left open does not hold its table for ever.
LONGEST_LINGER = 120


def linger(table: TableState, player_id: int | None, moment: Moment) -> TableState:
    """The score's pause or the player's clock starts again. The page asks while they read."""
    seat, match = table.seat_of(player_id), table.match
    running = table.stage is Stage.PLAYING and not table.on_break
    if seat is None or match is None or not (running and table.alone_with_bots):
        return table
    reading_score = table.to_act is None and not table.attendance[seat].ready
    if not (reading_score or (table.waits_for_person and table.policy.hints)):
        return table
    wanted = restart_clock(table, match, moment).deadline or moment.now
    deadline = min(wanted, table.opens_at + LONGEST_LINGER)
    return table._replace(deadline=deadline) if deadline > (table.deadline or deadline) else table
