"""What the tables hold about one player, for their download. It reads no state and no seed."""

from typing import Any

from django.db.models import F, Q

from accounts.models import Player
from tables.models import Seat
from tables.ratings.models import Rating
from tables.reports.models import Report
from tables.review.models import Review

_RESULT = (
    *("finished_at", "total", "place", "deals", "tricks", "bids", "bids_made", "left", "leaver"),
    *("rating_before", "rating_after"),
)


def personal_data(player: Player, **_signal: Any) -> dict[str, Any]:
    everyone = Player.objects.filter(Q(pk=player.pk) | Q(merging_into=player))
    seats = Seat.objects.filter(player__in=everyone, reserved=False).order_by("table_id")
    of_table = {name: F(f"table__{name}") for name in ("code", "variant", "kind", "rated", "stage")}
    ratings = Rating.objects.filter(player=player).order_by("variant")
    reports = Report.objects.filter(reporter__in=everyone).order_by("pk")
    reviews = Review.objects.filter(seat__player__in=everyone).order_by("pk")
    return {
        "matches": list(seats.values(*_RESULT, **of_table, seat=F("number"))),
        "ratings": list(
            ratings.values("variant", "provisional", "matches", "mu", "sigma", rating=F("shown"))
        ),
        "reviews": list(reviews.values("findings", code=F("seat__table__code"))),
        "reports_made": list(
            reports.values("reason", "created_at", about=F("name_then"), code=F("table__code"))
        ),
    }
