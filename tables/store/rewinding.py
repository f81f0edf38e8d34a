"""Bringing stored times within reach after the clock has been set back. Any process may."""

import time
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db.models import QuerySet

from tables.models import Pulse, Seat, Table
from tables.steps.deadlines import within_reach
from tables.steps.pace import CARD_CLOCK, OUTAGE
from tables.store import live
from tables.store.clock import this_moment
from tables.store.signals import clock_set_back
from tables.store.writes import change


def bring_forward_rows() -> None:
    unfinished = Table.objects.filter(deadline__gt=0).values("pk")
    bring_forward(Pulse.objects.all(), "beat_at", "outage_at")
    bring_forward(Seat.objects.filter(table__in=unfinished), "seen_at")
    bring_forward(Table.objects.all(), "suspended_at")
    clock_set_back.send(None)


def bring_forward(rows: QuerySet[Any], *columns: str, furthest: float = 0) -> None:
    """`furthest` is how many seconds ahead such a time may rightly be."""
    now = time.time()
    for column in columns:
        rows.filter(**{f"{column}__gt": now + furthest + OUTAGE}).update(**{column: now})


def distant_tables() -> list[int]:
    """Those whose deadline is further off than an ordinary turn's, the nearest first."""
    distant = Table.objects.filter(deadline__gt=time.time() + CARD_CLOCK + OUTAGE)
    return list(distant.order_by("deadline").values_list("pk", flat=True))


def bring_forward_table(table_id: int) -> None:
    change(live.load(table_id), lambda table: within_reach(table, this_moment()))


def forget_rates() -> None:
    """A count in this process's memory expires by its clock. Redis has a clock of its own."""
    if not settings.REDIS_URL:
        cache.clear()
