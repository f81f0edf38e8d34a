"""What a player's recent leaving costs them."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Player
from tables.models import Seat
from tables.policy import conduct
from tables.state import RUNNING_STAGES, Kind


def quick_play_wait(player: Player) -> float:
    """The seconds until the player may join quick play, or 0."""
    now = timezone.now()
    since = now - timedelta(seconds=conduct.LEAVING_REMEMBERED + conduct.LONGEST_WAIT)
    company = Seat.objects.filter(table=OuterRef("table"), bot="").exclude(pk=OuterRef("pk"))
    times = (
        Seat.objects.filter(player=player)
        # Pressing Leave counts at once, while the bots are still finishing the match.
        .filter(
            Q(finished_at__gte=since, leaver=True)
            | Q(finished_at=None, left_at__gte=since, table__stage__in=RUNNING_STAGES)
        )
        .filter(Q(table__kind=Kind.QUICK) | Q(Exists(company), table__kind=Kind.LISTED))
        .values_list(Coalesce("left_at", "finished_at"), flat=True)
    )
    return conduct.wait_after([time.timestamp() for time in times], now.timestamp())
