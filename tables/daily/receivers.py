"""Keeping tries right when a match ends, a stranger looks in, or a player is merged."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import data_requested
from tables.daily import services
from tables.daily.deals import SEAT
from tables.daily.jobs import LEASE
from tables.daily.models import DailyDeals, DailyTry
from tables.daily.queries.tries import is_open_to
from tables.models import Seat
from tables.rules.match import Match
from tables.state import TableState
from tables.store import signals
from tables.store.personal_data import with_former_guests
from tables.store.rewinding import bring_forward


@receiver(signals.match_ended)
def _record(table: TableState, match: Match, seats: list[Seat], **_signal: Any) -> None:
    if table.policy.shared_cards:
        services.record_result(table.id, match, stood_in=seats[SEAT].leaver)


@receiver(signals.onlooker_came)
def _admit(table_id: int, player_id: int | None, **_signal: Any) -> bool:
    of_day = DailyDeals.objects.filter(tries__table_id=table_id).first()
    return of_day is not None and is_open_to(player_id, of_day.variant, of_day.day)


@receiver(signals.seats_handed_over)
def _hand_over(guest: Player, account: Player, **_signal: Any) -> None:
    services.hand_over(guest, account)


@receiver(data_requested)
def _download(player: Player, **_signal: Any) -> dict[str, Any]:
    rows = DailyTry.objects.filter(player__in=with_former_guests(player)).order_by("pk")
    about = {"day": F("deals__day"), "variant": F("deals__variant"), "code": F("table__code")}
    return {"daily_deals": list(rows.values("practice", "scores", "minutes_late", **about))}


@receiver(signals.clock_set_back)
def _bring_forward(**_signal: Any) -> None:
    bring_forward(DailyDeals.objects.all(), "due_at", furthest=LEASE)
