"""Bringing stored times within reach after the clock has been set back. Any process may."""

import time

from django.conf import settings
from django.core.cache import cache

from tables.models import Pulse, Seat, Table
from tables.quick_play.models import Ticket
from tables.review.models import Review
from tables.review.services import LEASE
from tables.steps.deadlines import within_reach
from tables.steps.pace import CARD_CLOCK, OUTAGE
from tables.store import live
from tables.store.clock import this_moment
from tables.store.writes import change


def bring_forward_rows() -> None:
    now = time.time()
    unfinished = Table.objects.filter(deadline__gt=0).values("pk")
    for rows, column, furthest in (
        (Pulse.objects.all(), "beat_at", 0),
        (Pulse.objects.all(), "outage_at", 0),
        (Ticket.objects.filter(table=None), "joined_at", 0),
        (Ticket.objects.filter(table=None), "seen_at", 0),
        (Seat.objects.filter(table__in=unfinished), "seen_at", 0),
        (Review.objects.all(), "due_at", LEASE),
    ):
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
