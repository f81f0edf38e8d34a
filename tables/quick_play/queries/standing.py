"""Reading the quick-play queue."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.prepared import Slot, prepared
from tables.models import Seat
from tables.quick_play.matchmaking import (
    LONGEST_WAIT,
    Company,
    Meetings,
    Seeker,
    company,
    count_meetings,
)
from tables.quick_play.models import Ticket
from tables.state import LIVE_STAGES

# Someone whose page has been gone for longer is passed over, until it is back.
ABSENT_AFTER = 4
MOST_AT_ONCE = 200


class Standing(NamedTuple):
    """Where a ticket has got to."""

    variant: str
    rated: bool
    waited: float
    # Those who may sit down together, this player included.
    waiting: int
    table_code: str | None
    company: Company = Company()

    @property
    def expired(self) -> bool:
        return self.waited > LONGEST_WAIT


def seekers(now: float) -> list[Seeker]:
    return [Seeker(*row) for row in _longest_waiting(*_cut_offs(now))]


def meetings_today(player_ids: Collection[int]) -> Meetings:
    """Rated tables shared in the last 24 hours, finished or not."""
    since = timezone.now() - timedelta(days=1)
    seats = Seat.objects.filter(
        Q(finished_at__gte=since) | Q(finished_at=None),
        player_id__in=player_ids,
        table__rated=True,
        table__created_at__gte=since,
    )
    players_at = defaultdict(list)
    for table_id, player_id in seats.values_list("table_id", "player_id"):
        players_at[table_id].append(player_id)
    return count_meetings(players_at.values())


def standings(player_ids: Collection[int], now: float) -> dict[int, Standing]:
    """By player, for those who are waiting or whose table is still being played."""
    present = seekers(now)
    meetings = meetings_today([each.player_id for each in present if each.rated])
    tickets = Ticket.objects.filter(
        Q(table=None) | Q(table__stage__in=LIVE_STAGES), player_id__in=player_ids
    ).values_list("table__code", "pk", *Seeker._fields[1:])
    found = {}
    for code, *fields in tickets:
        own = Seeker(*fields)
        others = Company() if code else company(own, present, meetings, now)
        found[own.player_id] = Standing(
            own.variant, own.rated, now - own.joined_at, 1 + others.eligible, code, others
        )
    return found


def running_match(player: Player) -> str | None:
    """The code of the player's unfinished quick match, even one that they have left.

    One that waits for them, alone with bots, bars no other.
    """
    tickets = Ticket.objects.filter(
        player=player, table__stage__in=LIVE_STAGES, table__deadline__isnull=False
    )
    return tickets.values_list("table__code", flat=True).first()


def _cut_offs(now: float) -> tuple[float, float]:
    return now - ABSENT_AFTER, now - LONGEST_WAIT


def _present(seen_since: float | Slot, joined_since: float | Slot) -> QuerySet[Ticket]:
    return Ticket.objects.filter(
        table=None, seen_at__gte=seen_since, joined_at__gte=joined_since, player__banned_at=None
    )


@prepared
def _longest_waiting(*cut_offs: Slot) -> QuerySet[Ticket, Any]:
    rows = _present(*cut_offs).order_by("joined_at")[:MOST_AT_ONCE]
    return rows.values_list("pk", *Seeker._fields[1:])
