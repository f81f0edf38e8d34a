"""What has been typed in a place, and who may read it.

A place is `r` and a room's id, or `t` and a table's. A room's tables share its place.
"""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone

from tables.chat.models import ChatLine
from tables.models import Latecomer, Seat, Table
from tables.rooms.queries.membership import member_ids
from tables.state import TableState
from tables.store import live
from tables.store.id_lists import id_list

# Less than the gap that ends an evening, so that no line is there on the next.
LINES_KEPT = timedelta(hours=4)
MOST_SHOWN = 40


def chat_at_table(table: TableState) -> str:
    """Its place, or nothing where nobody may type."""
    if not (settings.BATAK_CHAT and table.policy.friends) or table.rated:
        return ""
    return f"r{table.room_id}" if table.room_id else f"t{table.id}"


def place_meant(asked: str) -> str:
    """A table's page names its table, which may have joined a room or left one since."""
    if table_id := columns_of(asked).get("table_id"):
        exists = Table.objects.filter(pk=table_id).exists()
        return chat_at_table(live.load(table_id)) if exists else ""
    return asked


def columns_of(place: str) -> dict[str, int]:
    return {"room_id" if place[0] == "r" else "table_id": int(place[1:])}


def place_of(room_id: int | None, table_id: int | None) -> str:
    return f"r{room_id}" if room_id else f"t{table_id}"


def company_in(place: str) -> set[int]:
    """The ids of those who read and type there: a room's members, or a table's seats and line."""
    if room_id := columns_of(place).get("room_id"):
        return member_ids(room_id)
    here = Q(**columns_of(place))
    seated = Seat.objects.filter(here, player__isnull=False, left=False).values_list("player_id")
    return {pk for (pk,) in seated.union(Latecomer.objects.filter(here).values_list("player_id"))}


def kept_lines() -> QuerySet[ChatLine]:
    return ChatLine.objects.filter(created_at__gt=timezone.now() - LINES_KEPT)


def lines_in(place: str) -> list[ChatLine]:
    """The latest, oldest first."""
    lines = kept_lines().filter(**columns_of(place)).select_related("player")
    return list(lines.order_by("-pk")[:MOST_SHOWN])[::-1]


def marks_of(places: Collection[str]) -> dict[str, tuple[int, int]]:
    """For each place that has lines, something that changes when they do. One query."""
    rooms, tables = (id_list(int(each[1:]) for each in places if each[0] == kind) for kind in "rt")
    lines = kept_lines().filter(Q(room_id__in=rooms) | Q(table_id__in=tables))
    rows = lines.values_list("room_id", "table_id").annotate(last=Max("pk"), count=Count("pk"))
    return {place_of(room_id, table_id): (last, n) for room_id, table_id, last, n in rows}
