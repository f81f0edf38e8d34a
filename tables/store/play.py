"""What people and the clock do at a running table."""

from typing import NamedTuple

from django.db import connection, transaction

from tables.models import Table
from tables.rules.notation import Move
from tables.state import Stage, TableState
from tables.steps import burying, deadlines, dealing, lingering, presence, tea, tempo, turns
from tables.store import live, meters, outages, waiting
from tables.store.clock import this_moment
from tables.store.writes import announce, change

# It may come before every move, and the ORM would be most of its cost.
_SELECT = (
    f"UPDATE {Table._meta.db_table} SET selection = %s, selection_turn = %s"
    " WHERE id = %s AND selection_turn <= %s"
)


class Decision(NamedTuple):
    """An expert's move for one turn, and how much searching went into it."""

    turn: int
    move: Move
    effort: str


def move(
    known: TableState, player_id: int | None, chosen: Move, version: int, forced: bool = False
) -> TableState:
    step = turns.play_forced if forced else turns.play
    return change(known, lambda table: step(table, player_id, chosen, version, this_moment()))


def bury(known: TableState, player_id: int | None, cards: list[Move], version: int) -> TableState:
    return change(
        known, lambda table: burying.bury(table, player_id, cards, version, this_moment())
    )


def unbury(known: TableState, player_id: int | None, card: Move, version: int) -> TableState:
    return change(known, lambda table: burying.unbury(table, player_id, card, version))


def select(known: TableState, player_id: int | None, chosen: Move, version: int) -> TableState:
    """Remember an unconfirmed choice, for whichever process meets the deadline. No new version."""
    table = known if version <= known.version else live.reload(known)
    turns.require_turn(table, player_id, version)
    with connection.cursor() as cursor:
        cursor.execute(_SELECT, (chosen, table.turn, table.id, table.turn))
    return table._replace(selection=chosen)


def arrive(known: TableState, player_id: int | None) -> TableState:
    return change(known, lambda table: dealing.arrive(table, player_id, this_moment()))


def give_nonce(known: TableState, player_id: int | None, nonce: str) -> TableState:
    return change(known, lambda table: dealing.give_nonce(table, player_id, nonce, this_moment()))


def ask_for_next_deal(known: TableState, player_id: int | None) -> TableState:
    return change(known, lambda table: dealing.ask_for_next_deal(table, player_id, this_moment()))


def linger(known: TableState, player_id: int | None) -> TableState:
    return change(known, lambda table: lingering.linger(table, player_id, this_moment()))


def come_back(known: TableState, player_id: int | None) -> TableState:
    return change(known, lambda table: presence.come_back(table, player_id, this_moment()))


def leave(known: TableState, player_id: int | None) -> TableState:
    return change(known, lambda table: presence.leave(table, player_id, this_moment()))


def set_speed(known: TableState, player_id: int | None, fast: bool) -> TableState:
    return change(known, lambda table: tempo.set_speed(table, player_id, fast))


def take_break(known: TableState, player_id: int | None) -> TableState:
    return change(known, lambda table: tempo.take_break(table, player_id, this_moment()))


def resume(known: TableState, player_id: int | None) -> TableState:
    return change(known, lambda table: tea.resume(table, player_id, this_moment()))


def meet_deadline(known: TableState, decision: Decision | None = None) -> TableState:
    """An expert's turn is left alone unless `decision` was made for that very turn."""
    if known.waits_for_person:
        # A selection changes no version, so only the database is sure to have it.
        known = live.reload(known)
        announce(known)
    timed_out = decided = False

    def step(table: TableState) -> TableState:
        # Only the last try is stored, so a timeout that another process made is not counted here.
        nonlocal timed_out, decided
        timed_out = decided = False
        searched = decision.move if decision and decision.turn == table.turn else None
        if deadlines.expert_is_to_act(table) and not searched:
            return table
        moment = this_moment()
        up_since = outages.up_since() if _person_is_out_of_time(table, moment.now) else 0
        absent = waiting.absent(table) if table.stage is Stage.SEATING else ()
        after = deadlines.meet_deadline(table, moment, up_since, searched, absent)
        decided = bool(searched) and after.turn != table.turn
        timed_out = after.last_timeout is not None and after.last_timeout is not table.last_timeout
        return after

    stored = change(known, step)
    if timed_out:
        transaction.on_commit(meters.TIMEOUTS.inc)
    if decision and decided:
        transaction.on_commit(meters.EXPERT_MOVES.labels(decision.effort).inc)
    return stored


def _person_is_out_of_time(table: TableState, now: float) -> bool:
    seat, deadline = table.chooser, table.deadline
    return seat is not None and not table.bot_plays(seat) and now >= (deadline or 0)
