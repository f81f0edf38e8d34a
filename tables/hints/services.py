"""Deciding whether to give a hint. Nothing is stored."""

from accounts.rates import Rate
from tables.perspective import Perspective, perspective
from tables.state import Stage, TableState
from tables.steps.refusals import Refusal, RefusedError, require_seat

HINTS = Rate("hints", most=30, seconds=60)


def ask(table: TableState, player_id: int | None) -> Perspective:
    """All that the hint may be based on. Raises RefusedError."""
    seat = require_seat(table, player_id)
    if table.match is None or table.stage is not Stage.PLAYING:
        raise RefusedError(Refusal.NOT_PLAYING)
    if not (table.alone_with_bots and table.policy.hints):
        raise RefusedError(Refusal.NO_HINTS)
    if table.on_break:
        raise RefusedError(Refusal.ON_BREAK)
    if table.attendance[seat].away:
        raise RefusedError(Refusal.AWAY)
    if seat != table.chooser:
        raise RefusedError(Refusal.NOT_YOUR_TURN)
    if not HINTS.allows(str(player_id)):
        raise RefusedError(Refusal.TOO_MANY_HINTS)
    return perspective(table.match, seat)
