"""Someone alone with bots may read a deal's arithmetic for longer than its score is usually up."""

from tables.state import Stage, TableState
from tables.steps.pace import Moment

# Seconds, so that a page that was left open does not hold its table for ever.
LONGEST_LINGER = 120


def linger(table: TableState, player_id: int | None, moment: Moment) -> TableState:
    """The score's pause starts again. The page keeps asking while the arithmetic is open."""
    seat = table.seat_of(player_id)
    scored = table.stage is Stage.PLAYING and table.to_act is None and not table.on_break
    if seat is None or not (scored and table.alone_with_bots) or table.attendance[seat].ready:
        return table
    deadline = min(moment.now + moment.pace.score_pause, table.opens_at + LONGEST_LINGER)
    return table._replace(deadline=deadline) if deadline > (table.deadline or deadline) else table
