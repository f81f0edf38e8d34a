"""The ratings of the players at a table."""

from django.db.models import F, OuterRef, Subquery

from tables.models import Seat
from tables.ratings.models import Rating
from tables.ratings.skill import STARTING_RATING, bot_skill
from tables.state import SeatRating


def seat_ratings(table_id: int, **_signal: object) -> dict[int, SeatRating]:
    """By seat at a rated table: as they stand while it plays, and as it left them afterwards."""
    current = Rating.objects.filter(player=OuterRef("player"), variant=OuterRef("table__variant"))
    seats = Seat.objects.filter(table_id=table_id).annotate(
        variant=F("table__variant"),
        shown_now=Subquery(current.values("shown")),
        provisional_now=Subquery(current.values("provisional")),
    )
    ratings = {}
    for seat in seats:
        if seat.bot:
            ratings[seat.number] = SeatRating(bot_skill(seat.bot, seat.variant).shown, False)
        elif seat.rating_after is not None and seat.rating_before is not None:
            change = seat.rating_after - seat.rating_before
            ratings[seat.number] = SeatRating(seat.rating_after, seat.provisional, change)
        elif seat.shown_now is not None:
            ratings[seat.number] = SeatRating(seat.shown_now, seat.provisional_now)
        elif seat.player_id is not None:
            ratings[seat.number] = SeatRating(STARTING_RATING, True)
    return ratings


def rating_to_sit_with(player_id: int, variant: str) -> int:
    rating = Rating.objects.filter(player_id=player_id, variant=variant).first()
    return rating.shown if rating else STARTING_RATING


def bot_rating(level: str, variant: str) -> int:
    return bot_skill(level, variant).shown
