"""What a player's recent leaving costs them."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Player
from accounts.prepared import Slot, prepared
from tables.kinds import Kind
from tables.models import Seat
from tables.rules.ruleset import Ruleset
from tables.state import RUNNING_STAGES, TableState
from tables.steps import conduct


def quick_play_wait(player: Player) -> float:
    """The seconds until the player may join quick play, or 0."""
    now = timezone.now()
    return conduct.wait_after(_leavings(player.pk, now), now.timestamp())


def minutes_for_leaving(table: TableState, player_id: int | None) -> int | None:
    """The wait that leaving this table now would earn, or None where leaving does not count."""
    company = sum(bool(occupant and not occupant.bot) for occupant in table.seats) > 1
    counts = table.kind is Kind.QUICK or (table.kind is Kind.LISTED and company)
    if not counts or player_id is None or table.seat_of(player_id) is None:
        return None
    now = timezone.now()
    leavings = [*_leavings(player_id, now), now.timestamp()]
    return round(conduct.wait_after(leavings, now.timestamp()) / 60)


def broken_partnerships(ruleset: Ruleset, player_ids: Collection[int]) -> set[frozenset[int]]:
    """The pairs among these players of whom one has lately left the other in a quick match.

    Leaving shields a partner's rating, so the same two must not get the chance again.
    """
    if ruleset.seats_per_side == 1 or len(player_ids) < 2:
        return set()
    meetings = Seat.objects.filter(
        player_id__in=player_ids,
        finished_at__gte=timezone.now() - timedelta(seconds=conduct.LEAVING_REMEMBERED),
        leaver=True,
        table__kind=Kind.QUICK,
        table__variant=ruleset.key,
        table__seats__player_id__in=player_ids,
    ).values_list("player_id", "number", "table__seats__player_id", "table__seats__number")
    return {
        frozenset((leaver, other))
        for leaver, seat, other, other_seat in meetings
        if other != leaver and other_seat in ruleset.side_of(seat)
    }


def _leavings(player_id: int, now: datetime) -> list[float]:
    """Only matches that strangers count on: quick play, and listed tables with company."""
    since = now - timedelta(seconds=conduct.LEAVING_REMEMBERED + conduct.LONGEST_WAIT)
    return [time.timestamp() for (time,) in _times_of_leaving(player_id, since)]


@prepared
def _times_of_leaving(player_id: Slot, since: Slot) -> QuerySet[Seat, Any]:
    company = Seat.objects.filter(table=OuterRef("table"), bot="").exclude(pk=OuterRef("pk"))
    return (
        Seat.objects.filter(player_id=player_id)
        # Pressing Leave counts at once, while the bots are still finishing the match.
        .filter(
            Q(finished_at__gte=since, leaver=True)
            | Q(finished_at=None, left_at__gte=since, table__stage__in=RUNNING_STAGES)
            | Q(finished_at=None, left_at__gte=since, leaver=True)
        )
        .filter(Q(table__kind=Kind.QUICK) | Q(Exists(company), table__kind=Kind.LISTED))
        .values_list(Coalesce("left_at", "finished_at"))
    )
