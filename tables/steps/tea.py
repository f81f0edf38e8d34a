"""A break among friends. It starts when all who are present agree, and ends when they are back."""

from tables.state import Announcement, Happening, Stage, TableState
from tables.steps import conduct, tempo
from tables.steps.pace import LAST_CALL, MOST_BREAKS, TEA_ASKED_AGAIN, TEA_BREAK, Moment
from tables.steps.refusals import Refusal, RefusedError, require_friends, require_seat


def ask(table: TableState, player_id: int | None, moment: Moment) -> TableState:
    """Play goes on meanwhile. Asking while another's request stands is agreeing to it."""
    seat = require_seat(table, player_id)
    require_friends(table)
    if table.stage is not Stage.PLAYING:
        raise RefusedError(Refusal.NOT_PLAYING)
    if table.alone_with_bots:
        return tempo.take_break(table, player_id, moment)
    if table.on_break or table.tea_votes:
        return agree(table, player_id, moment)
    if table.breaks_taken >= MOST_BREAKS:
        raise RefusedError(Refusal.NO_MORE_BREAKS)
    if 0 <= moment.now - table.tea_asked_at < TEA_ASKED_AGAIN * moment.pace.clock_scale:
        raise RefusedError(Refusal.JUST_ASKED)
    return settle(table._replace(tea_votes=(seat,), tea_asked_at=moment.now), moment)


def agree(table: TableState, player_id: int | None, moment: Moment) -> TableState:
    seat = require_seat(table, player_id)
    return _vote(table, seat, moment) if is_asked_for(table) else table


def decline(table: TableState, player_id: int | None, moment: Moment) -> TableState:
    require_seat(table, player_id)
    if not is_asked_for(table):
        return table
    told = Announcement(Happening.DECLINED_TEA, player_id, moment.now)
    return table._replace(tea_votes=(), announcement=told)


def resume(table: TableState, player_id: int | None, moment: Moment) -> TableState:
    """Someone alone with bots waits for nobody."""
    seat = require_seat(table, player_id)
    if table.alone_with_bots or not table.on_break:
        return tempo.resume(table, player_id, moment)
    if table.attendance[seat].away:
        table = table.with_attendance(seat, conduct.after_coming_back(table.attendance[seat]))
    return _vote(table, seat, moment)


def settle(table: TableState, moment: Moment) -> TableState:
    """After a vote, and whenever someone has gone, since their vote is then not needed."""
    if not table.tea_votes or table.deadline is None:
        return table
    missing = awaited(table)
    if not table.on_break:
        return table if missing else _begin(table, moment)
    if not missing:
        return tempo.end_break(table, moment)
    if len(missing) <= len(table.tea_votes) and table.deadline > moment.now + LAST_CALL:
        return table._replace(deadline=moment.now + LAST_CALL)
    return table


def is_asked_for(table: TableState) -> bool:
    return bool(table.tea_votes) and table.stage is Stage.PLAYING and not table.on_break


def awaited(table: TableState) -> list[int]:
    """The seats that have yet to agree, or to come back."""
    present = [seat for seat in table.people() if not table.bot_plays(seat)]
    return [seat for seat in present if seat not in table.tea_votes]


def _vote(table: TableState, seat: int, moment: Moment) -> TableState:
    if seat in table.tea_votes:
        return table
    return settle(table._replace(tea_votes=(*table.tea_votes, seat)), moment)


def _begin(table: TableState, moment: Moment) -> TableState:
    return table._replace(
        on_break=True,
        tea_votes=(),
        breaks_taken=table.breaks_taken + 1,
        deadline=moment.now + TEA_BREAK,
    )
