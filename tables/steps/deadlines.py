"""What happens when a table's deadline passes."""

from collections.abc import Collection
from random import Random

from tables.bots.levels import DEFAULT_LEVEL, LEVELS
from tables.perspective import perspective
from tables.rules.closest import closest_move
from tables.rules.match import Match
from tables.rules.notation import Move
from tables.state import Stage, TableState, Timeout
from tables.steps import claims, conduct, tea
from tables.steps.dealing import deal_next
from tables.steps.pace import LONGEST_BREAK, NONCE_WAIT, OUTAGE, Moment, earns_fresh_clock
from tables.steps.seating import stop_waiting, whole_wait
from tables.steps.tempo import end_break
from tables.steps.turns import make_move, restart_clock

# Too slow for a step, which runs while other tables wait for the database.
_SEARCHING_LEVEL = "expert"


def has_expert(table: TableState) -> bool:
    """In a seat now, or in an empty one when the match starts."""
    return _SEARCHING_LEVEL in (each.bot if each else table.bot_level for each in table.seats)


def expert_is_to_act(table: TableState) -> bool:
    occupant = None if (seat := table.chooser) is None or table.on_break else table.seats[seat]
    return occupant is not None and occupant.bot == _SEARCHING_LEVEL


def bot_seed(table: TableState) -> str:
    return f"{table.code}:{table.turn}"


def meet_deadline(
    table: TableState,
    moment: Moment,
    up_since: float = 0,
    searched: Move | None = None,
    absent: Collection[int] = (),
) -> TableState:
    """Take the one step that is due, if any. The site has been serving since `up_since`.

    A step never searches: an expert makes the move `searched`, or else the default level's.
    A waiting room does not start with the seats that are `absent`.
    """
    if table.deadline is None or moment.now < table.deadline:
        return within_reach(table, moment)
    if table.stage is Stage.SEATING:
        return stop_waiting(table, moment, absent)
    if table.on_break:
        return end_break(table, moment)
    match, seat = table.match, table.chooser
    if match and table.claim:
        return claims.play_out(table, match, table.claim, moment)
    if match is None or seat is None:
        return deal_next(table, moment)
    if table.bot_plays(seat):
        return _move_as_bot(table, match, seat, moment, searched)
    if earns_fresh_clock(table.opens_at, moment.now - table.deadline, up_since, table.fresh_clocks):
        return restart_clock(table._replace(fresh_clocks=table.fresh_clocks + 1), match, moment)
    move = closest_move(match.deal, table.selection)
    table = make_move(
        table, match, seat, move, conduct.after_timeout(table.attendance[seat]), moment
    )
    return tea.settle(table._replace(last_timeout=Timeout(seat, move)), moment)


def within_reach(table: TableState, moment: Moment) -> TableState:
    """A deadline further off than the whole wait means that the clock was set back. Wait anew."""
    if table.deadline is None:
        return table
    now, pace = moment
    fresh = table._replace(opens_at=min(table.opens_at, now))
    if table.stage is Stage.SEATING:
        fresh = fresh._replace(deadline=now + whole_wait(table))
    elif table.match is None:
        fresh = fresh._replace(deadline=now + NONCE_WAIT + pace.arrival_wait(len(table.people())))
    elif table.on_break:
        fresh = fresh._replace(deadline=now + LONGEST_BREAK)
    else:
        fresh = restart_clock(fresh, table.match, moment)
    slack = OUTAGE + pace.longest_pause(table.ruleset)
    return (
        fresh if fresh.deadline is not None and table.deadline - fresh.deadline > slack else table
    )


def _move_as_bot(
    table: TableState, match: Match, seat: int, moment: Moment, searched: Move | None
) -> TableState:
    occupant, attendance = table.seats[seat], table.attendance[seat]
    level = occupant.bot if occupant else ""
    if level == _SEARCHING_LEVEL and searched:
        move = searched
    else:
        choose = LEVELS[DEFAULT_LEVEL if level in ("", _SEARCHING_LEVEL) else level]
        move = choose(perspective(match, seat), Random(bot_seed(table)))
    counted = conduct.after_own_move if level else conduct.after_stand_in_move
    return make_move(table, match, seat, move, counted(attendance), moment)
