"""Who has a waiting room open. Their pages may be on any process, so the seats' rows say."""

import time
from collections.abc import Collection, Mapping

from django.db import transaction

from tables.models import Latecomer, Seat
from tables.state import TableState
from tables.steps import seating
from tables.steps.pace import GONE_AFTER, HERE_WITHIN
from tables.store import outages
from tables.store.clock import this_moment
from tables.store.writes import change


@transaction.atomic
def note_here(here: Mapping[int, Collection[int]]) -> None:
    """`here` holds players' ids by their table's."""
    # A locked seat is changing hands, and waiting for it could deadlock.
    for places in (Seat.objects, Latecomer.objects):
        unlocked = places.filter(table_id__in=here).select_for_update(skip_locked=True)
        rows = unlocked.values_list("pk", "table_id", "player_id")
        seen = [pk for pk, table_id, player_id in rows if player_id in here[table_id]]
        places.filter(pk__in=seen).update(seen_at=time.time())


def note_closed(table: TableState, player_id: int) -> None:
    """No longer here, and not yet gone: the page may only be reloading."""
    seats = Seat.objects.filter(table_id=table.id, player_id=player_id)
    seats.update(seen_at=time.time() - HERE_WITHIN)


def absent(table: TableState, seconds: float = HERE_WITHIN) -> set[int]:
    """The seats whose page has been closed for this long, while the site could be reached."""
    since = time.time() - seconds
    unseen = Seat.objects.filter(table_id=table.id, bot="", reserved=False, seen_at__lte=since)
    seats = set(unseen.values_list("number", flat=True))
    return seats if seats and outages.up_since() < since else set()


def latecomers_at_hand(table: TableState) -> list[int]:
    """The ids of those in line who have the waiting room open."""
    seen = Latecomer.objects.filter(table_id=table.id, seen_at__gt=time.time() - GONE_AFTER)
    return list(seen.values_list("player_id", flat=True)) if table.latecomers else []


def go_on_without_the_gone(known: TableState, here: Collection[int]) -> None:
    """`here` holds the ids of players who have the table open."""

    def step(table: TableState) -> TableState:
        seats = {seat for each in here if (seat := table.seat_of(each)) is not None}
        return seating.go_on_without(table, absent(table, GONE_AFTER), seats, this_moment())

    change(known, step)
