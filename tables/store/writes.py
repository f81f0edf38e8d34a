"""The one write path: take a step, store it if the version still matches, then announce it."""

import time
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from django.db import connection, transaction
from django.db.models import F, Q
from django.dispatch import Signal
from django.utils import timezone

from tables import storage
from tables.models import SET_ASIDE, Latecomer, PlayedDeal, Seat, Table
from tables.rules.errors import IllegalMoveError
from tables.state import RUNNING_STAGES, Occupant, Stage, TableState
from tables.steps.conduct import is_hushed
from tables.steps.refusals import RefusedError
from tables.store import live, meters
from tables.store.finish import record_leavers, record_results

Step: TypeAlias = Callable[[TableState], TableState]

# Sent after the commit, from the writing thread, with the new TableState as `table`.
table_changed = Signal()

# Run for every move, and the ORM takes longer to write it than the database does to run it.
_UPDATE_IF_UNCHANGED = (
    f"UPDATE {Table._meta.db_table} SET version = %s, stage = %s, state = %s, deadline = %s,"
    " suspended_at = %s WHERE id = %s AND version = %s"
)


def change(known: TableState, step: Step) -> TableState:
    """Take `step` on the latest version of a table, and return the table after it.

    `known` saves a read and may be out of date: a step that loses a race, is refused or finds
    nothing to do is tried again on any newer version.
    """
    table = known
    while not table.unreadable:
        refusal = None
        try:
            after = step(table)
        except (RefusedError, IllegalMoveError) as error:
            after, refusal = table, error
        if after is not table:
            after = after._replace(version=table.version + 1)
            if stored := _store(table, after):
                announce(stored)
                if stored.follows and (stored.stage, stored.roster) != (table.stage, table.roster):
                    transaction.on_commit(partial(show_again, stored.follows), robust=True)
                return stored
        latest = live.reload(table)
        if latest.version == table.version and not latest.unreadable:
            if refusal:
                raise refusal
            return latest
        table = latest
        announce(table)
    return set_aside(table)


def show_again(table_id: int) -> None:
    """A new version of a finished table, so that its viewers see how its rematch stands."""
    change(live.load(table_id), lambda table: table._replace())


def announce(table: TableState) -> None:
    transaction.on_commit(lambda: table_changed.send(None, table=table), robust=True)


def store_seats(table: TableState, before: tuple[Occupant | None, ...]) -> None:
    seen_at = _lift_movers(table, before)
    added = []
    for number, (was, occupant) in enumerate(zip(before, table.seats, strict=True)):
        if occupant == was:
            continue
        place = {"table_id": table.id, "number": number}
        if occupant is None:
            Seat.objects.filter(**place).delete()
            continue
        fields = {
            name: getattr(occupant, name) for name in ("player_id", "bot", "reserved", "left")
        }
        if was and occupant.left and not was.left:
            fields["left_at"] = timezone.now()
        if not occupant.left:
            fields |= {"left_at": None, "seen_at": seen_at.get(occupant.player_id, time.time())}
        if was is None:
            added.append(Seat(**place, **fields))
        else:
            Seat.objects.filter(**place).update(**fields)
    Seat.objects.bulk_create(added)


def store_line(table: TableState, before: tuple[Occupant, ...]) -> None:
    was, now = ([each.player_id or 0 for each in line] for line in (before, table.latecomers))
    if gone := set(was) - set(now):
        Latecomer.objects.filter(table_id=table.id, player_id__in=gone).delete()
    if come := [pk for pk in now if pk not in was]:
        rows = [Latecomer(table_id=table.id, player_id=pk, seen_at=time.time()) for pk in come]
        Latecomer.objects.bulk_create(rows, ignore_conflicts=True)


def _lift_movers(
    table: TableState, before: tuple[Occupant | None, ...]
) -> dict[int | None, float | None]:
    """Take those who change seats off their old rows, and say when each was last seen.

    No player may be on two rows, even for a moment.
    """
    was_at = {each.player_id: seat for seat, each in enumerate(before) if each}
    movers = [
        each.player_id
        for seat, each in enumerate(table.seats)
        if each and each.player_id and was_at.get(each.player_id, seat) != seat
    ]
    if not movers:
        return {}
    rows = Seat.objects.filter(table_id=table.id, player_id__in=movers)
    seen_at: dict[int | None, float | None] = dict(rows.values_list("player_id", "seen_at"))
    rows.update(player=None)
    return seen_at


def set_aside(table: TableState) -> TableState:
    """Close a damaged table that is still live, and leave its state as it is for the operator."""
    row = Table.objects.filter(pk=table.id, version=table.version)
    row = row.filter(Q(deadline__gt=SET_ASIDE) | live.SUSPENDED)
    if row.update(
        stage=Stage.CLOSED, deadline=SET_ASIDE, suspended_at=None, version=F("version") + 1
    ):
        table = table._replace(version=table.version + 1)
        transaction.on_commit(meters.SET_ASIDE_TABLES.inc)
        announce(table)
    return table


def _store(before: TableState, after: TableState) -> TableState | None:
    """The table as it was stored, or None if another writer came first."""
    match = after.match
    scored = match and before.match and len(match.results) > len(before.match.results)
    if not scored and after.roster == before.roster:
        return after if _update_row(before, after) else None
    # Every reader must load the seats' new ratings, and any names and faces that were held back.
    if reread := scored and (after.stage is Stage.OVER or is_hushed(before)):
        after = after._replace(roster=after.roster + 1)
    with transaction.atomic():
        if not _update_row(before, after):
            return None
        store_seats(after, before.seats)
        store_line(after, before.latecomers)
        if after.stage is Stage.CLOSED and before.stage in RUNNING_STAGES:
            record_leavers(after)
        if match and scored:
            PlayedDeal.objects.create(
                table_id=after.id,
                number=match.deal_number,
                moves=" ".join(match.deal.moves),
                automatic=after.automatic,
            )
            if after.stage is Stage.OVER:
                record_results(after, match)
        if reread:
            after = after._replace(seats=live.occupants(after.id, len(after.seats)))
    return after


def _update_row(before: TableState, after: TableState) -> bool:
    values = (after.version, after.stage.value, storage.dump(after), after.deadline)
    with connection.cursor() as cursor:
        cursor.execute(
            _UPDATE_IF_UNCHANGED, (*values, after.suspended_at, before.id, before.version)
        )
        return bool(cursor.rowcount)
