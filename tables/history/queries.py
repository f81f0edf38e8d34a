"""Finished matches: a player's, a page at a time, and the results of one."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from tables.kinds import PUBLIC_KINDS, SHARED_KINDS
from tables.models import Seat, Table
from tables.rules.house_rules import LONGEST

PAGE_SIZE = 20
_WON = Q(place=1, leaver=False)


class Filters(NamedTuple):
    """None lets every match through."""

    variant: str | None = None
    rated: bool | None = None
    won: bool | None = None


class Bookmark(NamedTuple):
    """A place in a history. Unlike a page number, it stays put when new matches end."""

    finished_at: datetime
    seat_id: int


class Result(NamedTuple):
    """How one seat finished."""

    number: int
    player_id: int | None
    name: str | None
    user_id: int | None
    bot: str
    place: int
    total: int
    leaver: bool
    rating_before: int | None
    rating_after: int | None
    provisional: bool
    joined_in: int | None = None

    @property
    def rating_change(self) -> int | None:
        if self.rating_before is None or self.rating_after is None:
            return None
        return self.rating_after - self.rating_before


class Entry(NamedTuple):
    code: str
    kind: str
    variant: str
    rated: bool
    bookmark: Bookmark
    own: Result
    others: list[Result]
    has_house_rules: bool = False


class Page(NamedTuple):
    entries: list[Entry]
    has_newer: bool
    has_older: bool


def page_of(
    player_id: int,
    viewer_id: int | None,
    filters: Filters,
    *,
    before: Bookmark | None = None,
    after: Bookmark | None = None,
) -> Page:
    """The matches next to a bookmark, or else the latest, newest first. Two queries."""
    seats = _listed(player_id, viewer_id, filters).order_by("-finished_at", "pk")
    if before:
        after = None
        seats = seats.filter(finished_at__lte=before.finished_at)
        seats = seats.exclude(finished_at=before.finished_at, pk__lte=before.seat_id)
    elif after:
        seats = seats.filter(finished_at__gte=after.finished_at).reverse()
        seats = seats.exclude(finished_at=after.finished_at, pk__gte=after.seat_id)
    about_table = ("table__code", "table__kind", "table__variant", "table__rated", "table__options")
    columns = ("table_id", "pk", "finished_at", "number", *about_table)
    rows = list(seats.values_list(*columns)[: PAGE_SIZE + 1])
    more, rows = len(rows) > PAGE_SIZE, rows[:PAGE_SIZE]
    results = results_at([row[0] for row in rows])
    entries = []
    for table_id, seat_id, finished_at, number, code, kind, variant, rated, options in rows:
        [own] = [result for result in results[table_id] if result.number == number]
        others = [result for result in results[table_id] if result is not own]
        bookmark = Bookmark(finished_at, seat_id)
        chosen = () if kind in SHARED_KINDS else options or ()
        has_house_rules = any(name not in LONGEST for name in chosen)
        entries.append(Entry(code, kind, variant, rated, bookmark, own, others, has_house_rules))
    if after:
        return Page(entries[::-1], has_newer=more, has_older=True)
    return Page(entries, has_newer=before is not None, has_older=more)


def results_at(table_ids: Collection[int]) -> dict[int, list[Result]]:
    """Each finished table's seats, from first place to last."""
    seats = Seat.objects.filter(table_id__in=table_ids).annotate(
        name=F("player__name"), user_id=F("player__user_id")
    )
    results = defaultdict(list)
    for table_id, *row in seats.order_by("place", "number").values_list("table", *Result._fields):
        results[table_id].append(Result(*row))
    return results


def finish_time(table_id: int) -> datetime | None:
    return Table.objects.values_list("finished_at", flat=True).get(pk=table_id)


def _listed(player_id: int, viewer_id: int | None, filters: Filters) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player_id=player_id, finished_at__isnull=False)
    if viewer_id != player_id:
        visible = Q(table__kind__in=PUBLIC_KINDS)
        if viewer_id is not None:
            visible |= Q(Exists(Seat.objects.filter(table=OuterRef("table"), player_id=viewer_id)))
        seats = seats.filter(visible)
    if filters.variant is not None:
        seats = seats.filter(table__variant=filters.variant)
    if filters.rated is not None:
        seats = seats.filter(table__rated=filters.rated)
    if filters.won is not None:
        seats = seats.filter(_WON if filters.won else ~_WON)
    return seats
