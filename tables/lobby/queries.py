"""What the lobby shows. Its cost follows the live tables, not the finished ones."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Case, Count, When

from tables.kinds import PUBLIC_KINDS
from tables.models import Seat, Table
from tables.rules.ruleset import CLASSIC, RULESETS
from tables.state import RUNNING_STAGES, Stage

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
    columns = ("pk", "code", "variant", "length", "relaxed", "rated")
    waiting = list(not_full.values_list(*columns)[:MOST_OPEN])
    running = list(public.filter(stage__in=RUNNING_STAGES).values_list(*columns)[:MOST_RUNNING])

    sitting = defaultdict(list)
    seats = Seat.objects.filter(table_id__in=[row[0] for row in waiting + running])
    for table_id, name in seats.order_by("number").values_list("table_id", "player__name"):
        sitting[table_id].append(name)

    def listings(rows: list[tuple[int, str, str, int, bool, bool]]) -> tuple[Listing, ...]:
        return tuple(
            Listing(
                *row[1:],
                tuple(filter(None, sitting[row[0]])),
                RULESETS.get(row[2], CLASSIC).seats - len(sitting[row[0]]),
            )
            for row in rows
        )

    playing = Seat.objects.filter(
        table__in=live.filter(stage__in=RUNNING_STAGES).values("pk"), left=False
    ).aggregate(people=Count("player", distinct=True))["people"]
    return Lobby(playing, listings(waiting), listings(running))
