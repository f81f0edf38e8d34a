"""What the lobby shows. Its cost follows the live tables, not the finished ones."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db.models import Case, Count, When

from tables.kinds import PUBLIC_KINDS
from tables.models import Seat, Table
from tables.rules.ruleset import CLASSIC, RULESETS, Ruleset
from tables.state import RUNNING_STAGES, Stage
from tables.store.live import DAMAGE, ruleset_of

MOST_OPEN = 12
MOST_RUNNING = 6
_COLUMNS = ("code", "variant", "length", "options", "relaxed", "clock", "rated")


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


class Lobby(NamedTuple):
    playing: int
    open: tuple[Listing, ...]
    running: tuple[Listing, ...]


def lobby() -> Lobby:
    # Only live tables have a deadline, and only they are in its index.
    live = Table.objects.filter(deadline__gt=0)
    public = Table.objects.filter(pk__in=live.values("pk"), kind__in=PUBLIC_KINDS).order_by("-pk")
    size = Case(*(When(variant=key, then=game.seats) for key, game in RULESETS.items()))
    not_full = public.alias(taken=Count("seats")).filter(stage=Stage.SEATING, taken__lt=size)
    waiting = list(not_full.only(*_COLUMNS)[:MOST_OPEN])
    running = list(public.filter(stage__in=RUNNING_STAGES).only(*_COLUMNS)[:MOST_RUNNING])

    sitting = defaultdict(list)
    seats = Seat.objects.filter(table__in=waiting + running)
    for table_id, name in seats.order_by("number").values_list("table_id", "player__name"):
        sitting[table_id].append(name)

    def listings(rows: Sequence[Table]) -> tuple[Listing, ...]:
        listed = []
        for row in rows:
            with suppress(*DAMAGE):
                listed.append(_listing(row, sitting[row.pk]))
        return tuple(listed)

    playing = Seat.objects.filter(
        table__in=live.filter(stage__in=RUNNING_STAGES).values("pk"), left=False
    ).aggregate(people=Count("player", distinct=True))["people"]
    return Lobby(playing, listings(waiting), listings(running))


def _listing(row: Table, sitting: Sequence[str | None]) -> Listing:
    ruleset, names = ruleset_of(row), tuple(filter(None, sitting))
    free_seats = ruleset.seats - len(sitting)
    return Listing(
        *(row.code, row.variant, row.length, row.relaxed, row.rated, names, free_seats),
        *(ruleset, row.clock),
    )
