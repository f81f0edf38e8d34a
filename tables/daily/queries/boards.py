"""How everyone did at one game, on a day or over its week."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Avg, Count, IntegerField, Min, Q, QuerySet, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from accounts.models import Player
from tables.daily.deals import DEALS
from tables.daily.models import DailyTry


class Line(NamedTuple):
    rank: int
    player: Player
    days: int
    points: int
    # Their first of those days' tries.
    tried: DailyTry


class Board(NamedTuple):
    # The viewer's own is among them on every page.
    lines: list[Line]
    players: int
    own: Line | None = None


def board_of(
    variant: str, days: Sequence[date], viewer_id: int | None, start: int, size: int
) -> Board:
    """By days played and then by points, so that nobody gains by skipping a day of bad cards."""
    sums = (
        _counted(variant, days)
        .values("player_id")
        .annotate(days=Count("pk"), points=Sum("total"), first=Min("pk"))
        .order_by("-days", "-points", "first")
    )

    def rank_of(days: int, points: int) -> int:
        return 1 + sums.filter(Q(days__gt=days) | Q(days=days, points__gt=points)).count()

    listed = sums.values_list("first", "days", "points")
    rows, ranks = list(listed[start : start + size]), dict[tuple[int, int], int]()
    for place, (_, played, points) in enumerate(rows, start + 1):
        # A page's first line may be level with lines on the page before.
        unsure = start and not ranks
        ranks.setdefault((played, points), rank_of(played, points) if unsure else place)
    for own in listed.filter(player_id=viewer_id) if viewer_id else ():
        if own not in rows:
            rows.append(own)
            ranks[own[1:]] = rank_of(*own[1:])
    tries = DailyTry.objects.select_related("player", "table").defer("table__state", "table__seed")
    found = tries.in_bulk([first for first, *_ in rows])
    lines = [
        Line(ranks[played, points], player, played, points, found[first])
        for first, played, points in rows
        # Unless they have just been deleted.
        if (player := found[first].player)
    ]
    lines.sort(key=lambda line: line.rank)
    own_line = next((line for line in lines if line.player.pk == viewer_id), None)
    return Board(lines, sums.count(), own_line)


def average_scores(variant: str, day: date) -> list[float]:
    """Of each deal. Empty while nobody is on the board."""
    means = {f"deal{n}": Avg(Cast(KT(f"scores__{n}"), IntegerField())) for n in range(DEALS)}
    found = _counted(variant, [day]).aggregate(**means).values()
    return [mean for mean in found if mean is not None]


def _counted(variant: str, days: Sequence[date]) -> QuerySet[DailyTry]:
    return DailyTry.objects.filter(
        deals__variant=variant,
        deals__day__in=days,
        practice=False,
        minutes_late=0,
        player__isnull=False,
        player__banned_at=None,
    )
