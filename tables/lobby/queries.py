"""What the lobby shows. Its cost follows the live tables, not the finished ones."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from django.db.models import Case, Count, F, Func, QuerySet, When
from django.db.models.lookups import In

from accounts.prepared import Slot, prepared
from tables.board.words import GAME_NAMES
from tables.kinds import PUBLIC_KINDS
from tables.models import Seat, Table
from tables.pages.setups import Setup
from tables.rules.ruleset import CLASSIC, RULESETS, Ruleset
from tables.state import RUNNING_STAGES, Stage
from tables.store.live import DAMAGE, ruleset_of

MOST_OPEN = 12
MOST_RUNNING = 6


class Listing(NamedTuple):
    code: str
    variant: str
    length: int
    relaxed: bool
    rated: bool
    # Of the people only.
    names: tuple[str, ...]
    free_seats: int
    ruleset: Ruleset = CLASSIC
    clock: int | None = None

    @property
    def game(self) -> str:
        return str(GAME_NAMES[self.variant])

    @property
    def setup(self) -> Setup:
        return Setup(self.ruleset, self.length, self.relaxed, self.clock)


class Lobby(NamedTuple):
    playing: int
    open: tuple[Listing, ...]
    running: tuple[Listing, ...]


def lobby() -> Lobby:
    sizes = [each for key, game in RULESETS.items() for each in (key, game.seats)]
    waiting, running = _waiting(*sizes), _running()
    sitting = defaultdict(list)
    ids = [row.pk for row in waiting + running]
    for table_id, name in _names(*ids) if ids else ():
        sitting[table_id].append(name)

    def listings(rows: Sequence[Table]) -> tuple[Listing, ...]:
        listed = []
        for row in rows:
            with suppress(*DAMAGE):
                listed.append(_listing(row, sitting[row.pk]))
        return tuple(listed)

    [(playing,)] = _playing()
    return Lobby(playing, listings(waiting), listings(running))


def _live() -> QuerySet[Table]:
    """Only live tables have a deadline, and only they are in its index."""
    return Table.objects.filter(deadline__gt=0)


def _public() -> QuerySet[Table]:
    return Table.objects.filter(pk__in=_live().values("pk"), kind__in=PUBLIC_KINDS).order_by("-pk")


@prepared
def _waiting(*sizes: Slot) -> QuerySet[Table]:
    """`sizes` are each game's key and then its number of seats."""
    games = zip(sizes[::2], sizes[1::2], strict=True)
    size = Case(*(When(variant=key, then=seats) for key, seats in games))
    seating = _public().filter(stage=Stage.SEATING)
    return seating.alias(taken=Count("seats")).filter(taken__lt=size)[:MOST_OPEN]


@prepared
def _running() -> QuerySet[Table]:
    return _public().filter(stage__in=RUNNING_STAGES)[:MOST_RUNNING]


@prepared
def _names(*table_ids: Slot) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(In(F("table"), table_ids))
    return seats.order_by("number").values_list("table_id", "player__name")


@prepared
def _playing() -> QuerySet[Seat, Any]:
    running = _live().filter(stage__in=RUNNING_STAGES).values("pk")
    # `aggregate` would run at once, and `Count` would group the rows.
    people = Func("player", template="COUNT(DISTINCT %(expressions)s)")
    return Seat.objects.filter(table__in=running, left=False).values_list(people)


def _listing(row: Table, sitting: Sequence[str | None]) -> Listing:
    ruleset, names = ruleset_of(row), tuple(filter(None, sitting))
    free_seats = ruleset.seats - len(sitting)
    return Listing(
        *(row.code, row.variant, row.length, row.relaxed, row.rated, names, free_seats),
        *(ruleset, row.clock),
    )
