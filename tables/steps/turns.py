"""Making a move and starting the next turn's clock: one path for people, bots and timeouts."""

from tables.rules.match import Match
from tables.rules.notation import Move
from tables.state import Attendance, Stage, TableState
from tables.steps import conduct
from tables.steps.pace import TEA_ASKED_FOR, Moment
from tables.steps.refusals import Refusal, RefusedError, require_seat


def require_turn(table: TableState, player_id: int | None, version: int) -> tuple[Match, int]:
    """The match and the player's seat, if it is their turn and `version` was part of it."""
    seat = require_seat(table, player_id)
    if not table.turn <= version <= table.version:
        raise RefusedError(Refusal.STALE)
    if table.match is None or table.stage is not Stage.PLAYING:
        raise RefusedError(Refusal.NOT_PLAYING)
    if table.on_break:
        raise RefusedError(Refusal.ON_BREAK)
    if seat != table.chooser:
        raise RefusedError(Refusal.NOT_YOUR_TURN)
    if table.attendance[seat].away:
        raise RefusedError(Refusal.AWAY)
    return table.match, seat


def play(
    table: TableState, player_id: int | None, move: Move, version: int, moment: Moment
) -> TableState:
    match, seat = require_turn(table, player_id, version)
    attendance = conduct.after_own_move(table.attendance[seat])
    return make_move(table, match, seat, move, attendance, moment)


def play_forced(
    table: TableState, player_id: int | None, move: Move, version: int, moment: Moment
) -> TableState:
    """The only legal move, made by the player's page. It shows neither presence nor absence."""
    match, seat = require_turn(table, player_id, version)
    if len(match.deal.legal()) > 1:
        raise RefusedError(Refusal.NOT_FORCED)
    return make_move(table, match, seat, move, table.attendance[seat], moment)


def make_move(
    table: TableState, match: Match, seat: int, move: Move, attendance: Attendance, moment: Moment
) -> TableState:
    """Apply the move that `seat` chose, and note its `attendance`. Raises IllegalMoveError."""
    after = match.apply(move)
    before = table.attendance[seat]
    if attendance.automatic_moves > before.automatic_moves:
        table = table._replace(automatic=(*table.automatic, len(after.deal.moves)))
        if seat in table.excused:
            attendance = attendance._replace(
                moves=before.moves, automatic_moves=before.automatic_moves
            )
    elif seat in table.excused and attendance.moves > before.moves:
        table = table.with_excuse(seat, False)
    if match.deal.open_seat == seat != table.who_chose(match):
        noted = (*table.chosen_by_partner, (match.deal_number, len(after.deal.moves)))
        table = table._replace(chosen_by_partner=noted)
    if table.last_timeout and table.last_timeout.seat == seat:
        table = table._replace(last_timeout=None)
    trick_finished = len(after.deal.tricks) > len(match.deal.tricks)
    pause = moment.pace.with_fast_bots(table.fast_bots).trick_pause if trick_finished else 0
    if table.ruleset.kitty_size and after.deal.kitty_taken and not match.deal.kitty_taken:
        pause = moment.pace.kitty_pause
    return open_turn(table.with_attendance(seat, attendance), after, moment, pause)


def open_turn(table: TableState, match: Match, moment: Moment, pause: float = 0) -> TableState:
    table = table._replace(
        match=match,
        turn=table.version + 1,
        selection=None,
        opens_at=moment.now + pause,
        fresh_clocks=0,
    )
    if table.tea_votes and moment.now > table.tea_asked_at + TEA_ASKED_FOR:
        table = table._replace(tea_votes=())
    if match.winner is not None:
        return table._replace(stage=Stage.OVER, deadline=None)
    return restart_clock(table, match, moment)


def restart_clock(table: TableState, match: Match, moment: Moment) -> TableState:
    """Give whoever must act their whole time, from now or from the end of a running pause."""
    pace, deal, chooser = moment.pace.with_fast_bots(table.fast_bots), match.deal, table.chooser
    if table.claim:
        allowed = pace.claim_pause
    elif chooser is None:
        allowed = pace.score_pause
    elif table.bot_plays(chooser):
        allowed = pace.bot_pause(deal.phase, table.turn)
    else:
        allowed = pace.clock(deal.phase, table.relaxed, table.clock) + pace.lag_allowance
    opens_at = max(table.opens_at, moment.now)
    return table._replace(opens_at=opens_at, deadline=opens_at + allowed)
