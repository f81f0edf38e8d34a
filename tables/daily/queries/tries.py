"""A player's own tries, and what they let the player see."""

from datetime import date

from django.db.models import Min, Q, QuerySet

from accounts.models import Player
from tables.daily import days
from tables.daily.models import DailyDeals, DailyTry
from tables.state import LIVE_STAGES

# So that a new site has something to practise on. Those days get cards of their own when asked for.
DAYS_BEFORE_THE_FIRST = 7


def tries_at(player_id: int | None, variant: str, day: date) -> QuerySet[DailyTry]:
    if player_id is None:
        return DailyTry.objects.none()
    return DailyTry.objects.filter(player_id=player_id, deals__variant=variant, deals__day=day)


def table_to_return_to(player: Player, variant: str, day: date) -> str | None:
    """Today's one try in any state, or an earlier day's table that is unfinished."""
    wanted = Q(table__stage__in=LIVE_STAGES) if day < days.today() else Q(practice=False)
    codes = tries_at(player.pk, variant, day).filter(wanted).values_list("table__code", flat=True)
    return codes.first()


def last_game(player_id: int | None) -> str | None:
    """The game whose deals the player began last."""
    own = DailyTry.objects.filter(player_id=player_id) if player_id else DailyTry.objects.none()
    return own.values_list("deals__variant", flat=True).last()


def is_open_to(player_id: int | None, variant: str, day: date) -> bool:
    """Whether this visitor may know anything of that day's cards."""
    return day < days.today() or tries_at(player_id, variant, day).exclude(total=None).exists()


def earliest_day() -> date:
    real = DailyDeals.objects.aggregate(first=Min("day"))["first"] or date.max
    return min(real, days.today() - DAYS_BEFORE_THE_FIRST * days.DAY)
