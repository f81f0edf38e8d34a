"""How a player has done at each game."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from accounts.models import Player
from tables.kinds import SHARED_KINDS
from tables.models import Seat

GRAPHED_MATCHES = 100


class Results(NamedTuple):
    matches: int
    # The rest leave out the matches that the player left, where the play was a bot's.
    wins: int
    deals: int
    tricks: int
    bids: int
    bids_made: int
    # Their sum, and the matches that it is over.
    places: int = 0
    stayed: int = 0

    @property
    def average_tricks(self) -> float | None:
        return self.tricks / self.deals if self.deals else None

    @property
    def average_place(self) -> float | None:
        return self.places / self.stayed if self.stayed else None


class RatingPath(NamedTuple):
    # Oldest first, starting with the rating that the first of these matches began from.
    ratings: list[int]
    since: datetime
    until: datetime


def results_by_game(player: Player) -> dict[str, Results]:
    stayed = Q(leaver=False)
    columns = ("deals", "tricks", "bids", "bids_made", "place")
    sums = {f"all_{name}": Sum(name, filter=stayed, default=0) for name in columns}
    rows = (
        _finished(player)
        # Their cards may be known beforehand.
        .exclude(table__kind__in=SHARED_KINDS)
        .values("table__variant")
        .annotate(matches=Count("table"), wins=Count("table", filter=stayed & Q(place=1)), **sums)
        .annotate(stayed=Count("table", filter=stayed))
        .values_list("table__variant", "matches", "wins", *sums, "stayed")
    )
    return {variant: Results(*figures) for variant, *figures in rows}


def rating_path(player: Player, variant: str) -> RatingPath | None:
    """The player's rating over their latest rated matches."""
    seats = _finished(player).filter(table__variant=variant, rating_after__isnull=False)
    latest = seats.order_by("-finished_at").values_list(
        "rating_before", "rating_after", "finished_at"
    )[:GRAPHED_MATCHES]
    if not latest:
        return None
    before, after, times = zip(*list(latest)[::-1], strict=True)
    return RatingPath([before[0], *after], times[0], times[-1])


def _finished(player: Player) -> QuerySet[Seat]:
    return Seat.objects.filter(player=player, finished_at__isnull=False)
