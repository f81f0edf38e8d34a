"""Reading tables as they are now. A damaged row reads as a closed table, so it breaks no caller."""

import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import Q, QuerySet

from accounts.models import Player
from accounts.prepared import prepared
from tables import storage
from tables.kinds import POLICIES, Kind
from tables.models import SET_ASIDE, Latecomer, Seat, Table
from tables.rules.cards import SEATS
from tables.rules.house_rules import with_options
from tables.rules.ruleset import CLASSIC, RULESETS, Ruleset
from tables.state import (
    LIVE_STAGES,
    RUNNING_STAGES,
    Occupant,
    Rematch,
    SeatRating,
    Stage,
    TableState,
)
from tables.store.id_lists import id_list
from tables.store.signals import answers, ratings_requested

logger = logging.getLogger(__name__)

# What decoding and replaying a damaged state can raise.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
_CHANGING = ("version", "stage", "state", "deadline", "selection", "selection_turn", "suspended_at")
# These run for most moves or twice a second, where the ORM would be most of their cost.
_TABLES = Table._meta.db_table
_RELOAD = f"SELECT {', '.join(_CHANGING)} FROM {_TABLES} WHERE id = %s"
_OVERDUE = (
    f"SELECT id FROM {_TABLES} WHERE deadline > {SET_ASIDE} AND deadline < %s"
    " ORDER BY deadline LIMIT %s"
)
_RUNNING = (
    f"SELECT COUNT(*) FROM {_TABLES} WHERE deadline > 0"
    f" AND stage IN {tuple(stage.value for stage in RUNNING_STAGES)}"
)
# An older release, in a deploy, may end a suspension without clearing its time.
SUSPENDED = Q(suspended_at__isnull=False, deadline=None, stage__in=RUNNING_STAGES)
_by_id = prepared(lambda pk: Table.objects.filter(pk=pk))
_by_code = prepared(lambda code: Table.objects.filter(code=code))
_seats = prepared(
    lambda pk: Seat.objects.filter(table_id=pk).values_list(
        *("number", "player_id", "player__name", "player__chosen_face"),
        *("bot", "reserved", "left", "player__user_id", "table__rated"),
    )
)
_line = prepared(lambda pk: Player.objects.filter(waits__table_id=pk).order_by("waits"))


def load(table_id: int) -> TableState:
    for row in _by_id(table_id):
        return _from_row(row)
    raise Table.DoesNotExist


def load_by_code(
    code: str, known: Callable[[int], TableState | None] = lambda _: None
) -> TableState | None:
    """A table that is `known` by its id, at any version, is not dealt and replayed again."""
    return next((_from_row(row, known(row.pk)) for row in _by_code(code.lower())), None)


def reload(known: TableState) -> TableState:
    """The table now. Only what has changed since `known` is rebuilt."""
    for row in () if known.unreadable else _rows(_RELOAD, known.id):
        with suppress(*DAMAGE):
            return _updated(known, *row)
    return load(known.id)


def occupants(table_id: int, seats: int = SEATS) -> tuple[Occupant | None, ...]:
    """One query, and a second at a rated table."""
    rows = _seats(table_id)
    ratings: dict[int, SeatRating] = {}
    if any(rated for *_, rated in rows):
        for answer in answers(ratings_requested, table_id=table_id):
            ratings |= answer
    taken = {
        number: Occupant(
            *(player_id, name or "", bot, reserved, left, ratings.get(number), face or ""),
            has_account=user_id is not None,
        )
        for number, player_id, name, face, bot, reserved, left, user_id, _ in rows
    }
    return tuple(taken.get(number) for number in range(seats))


def with_people(table: TableState) -> TableState:
    """With its seats and its line as their rows now have them."""
    table = table._replace(seats=occupants(table.id, len(table.seats)))
    if not table.policy.friends:
        return table
    return table._replace(latecomers=tuple(map(as_occupant, _line(table.id))))


def as_occupant(player: Player) -> Occupant:
    return Occupant(
        player.pk, player.name, face=player.chosen_face, has_account=not player.is_guest
    )


def awaited_tables(player: Player) -> list[int]:
    """The ids of those at which the player is in line."""
    return list(Latecomer.objects.filter(player=player).values_list("table_id", flat=True))


def versions(table_ids: Collection[int]) -> list[tuple[int, int]]:
    sql = f"SELECT id, version FROM {_TABLES} WHERE id IN ({id_list(table_ids).sql})"
    return _rows(sql) if table_ids else []


def overdue(before: float, most: int) -> list[int]:
    return [table_id for (table_id,) in _rows(_OVERDUE, before, most)]


def running_matches() -> int:
    return int(_rows(_RUNNING)[0][0])


def tables_of(player: Player) -> QuerySet[Table]:
    """The unfinished tables at which the player sits, newest first."""
    return Table.objects.filter(
        stage__in=LIVE_STAGES,
        seats__player=player,
        seats__finished_at=None,  # Lets the index skip the player's whole history.
        seats__left=False,
        seats__reserved=False,
    ).order_by("-pk")


def blank(row: Table) -> TableState:
    """Only what never changes at a table."""
    kind = Kind(row.kind)
    ruleset = POLICIES[kind].applied_to(ruleset_of(row))
    return TableState(
        row.pk,
        row.code,
        kind,
        ruleset,
        row.length,
        row.relaxed,
        row.seed,
        row.rated,
        clock=row.clock,
    ).with_empty_seats()


def ruleset_of(row: Table) -> Ruleset:
    """The table's game, with its house rules and its kind of length. It may raise DAMAGE."""
    game = RULESETS[row.variant]
    return with_options(game, row.options)[0] if row.options else game


def _rows(sql: str, *parameters: float) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def _from_row(row: Table, known: TableState | None = None) -> TableState:
    try:
        if known is None or known.unreadable or known.version > row.version:
            known = blank(row)._replace(roster=-1)
        return _updated(known, *(getattr(row, column) for column in _CHANGING))
    except DAMAGE as error:
        _report_once(row.pk, repr(error)[:200])
    ruleset = RULESETS.get(row.variant, CLASSIC)
    closed = TableState(row.pk, row.code, Kind.PRIVATE, ruleset, row.length, False, row.seed)
    return closed.with_empty_seats()._replace(
        version=row.version,
        stage=Stage.CLOSED,
        seats=occupants(row.pk, ruleset.seats),
        unreadable=True,
    )


@lru_cache(maxsize=1000)
def _report_once(table_id: int, cause: str) -> None:
    logger.error(
        "Table %s is set aside, because its row cannot be read (%s). The row's state is kept.",
        table_id,
        cause,
    )


def _rematch(code: str) -> Rematch | None:
    seats = Seat.objects.filter(table__code=code).values_list("table__stage", "player_id", "left")
    for stage, *_ in seats:
        return Rematch(Stage(stage), frozenset(pk for _, pk, left in seats if pk and not left))
    return None


def _updated(
    known: TableState,
    version: int,
    stage: str,
    state: str,
    deadline: float | None,
    selection: str,
    selection_turn: int,
    suspended_at: float | None,
) -> TableState:
    table = storage.restore(known, state)
    if table.roster != known.roster:
        table = with_people(table)
    return table._replace(
        version=version,
        stage=Stage(stage),
        deadline=None if deadline == SET_ASIDE else deadline,
        suspended_at=suspended_at if deadline is None and stage in RUNNING_STAGES else None,
        selection=selection if selection and selection_turn == table.turn else None,
        rematch=_rematch(table.rematch_code) if table.rematch_code else None,
    )
