"""Opening a player's table for a day, and keeping its result."""

import math
import secrets
import time
from datetime import date

from django.db import transaction

from accounts.models import Player
from tables.daily import days, deals
from tables.daily.models import DailyDeals, DailyTry
from tables.daily.queries.tries import table_to_return_to
from tables.kinds import Kind
from tables.rules.match import Match
from tables.state import Occupant
from tables.store import live, seating


@transaction.atomic
def open_table(player: Player, variant: str, day: date) -> str:
    """The code of the player's one table for today, or of a practice table for an earlier day."""
    # A second tap, on any process, waits here and then finds the first one's table.
    list(Player.objects.filter(pk=player.pk).select_for_update(no_key=True).values("pk"))
    if code := table_to_return_to(player, variant, day):
        return code
    if day > (today := days.today()):
        raise ValueError("That day has not begun.")
    of_day, _ = DailyDeals.objects.get_or_create(
        day=day, variant=variant, defaults={"seed": secrets.token_hex(32), "due_at": time.time()}
    )
    ruleset, practice = deals.ruleset_for(variant), day < today
    seats = [Occupant(bot=deals.OPPONENTS)] * ruleset.seats
    seats[deals.SEAT] = live.as_occupant(player)
    table = seating.open_table(
        Kind.PAST_DAILY if practice else Kind.DAILY,
        ruleset,
        deals.DEALS,
        tuple(seats),
        # With only one try, nobody should lose a deal to the clock.
        relaxed=True,
        cards=deals.cards_for(variant, of_day.seed),
    )
    DailyTry.objects.create(deals=of_day, table_id=table.id, player=player, practice=practice)
    return table.code


def record_result(table_id: int, match: Match, stood_in: bool) -> None:
    tried, scores = DailyTry.objects.filter(table_id=table_id), deals.scores_in(match)
    for day in tried.values_list("deals__day", flat=True):
        late = max(0, math.ceil(-days.time_left(day).total_seconds() / 60))
        tried.update(scores=scores, total=sum(scores), minutes_late=late, stood_in=stood_in)


def hand_over(guest: Player, account: Player) -> None:
    """Where both have tried, a result counts before none, and else the try that was begun first.

    So signing in never loses a day of the streak, and never replaces a score with a better one.
    """
    counted = DailyTry.objects.filter(practice=False)
    shared = counted.filter(player=account, deals__in=counted.filter(player=guest).values("deals"))
    for deals_id in shared.values_list("deals_id", flat=True):
        both = counted.filter(deals_id=deals_id, player__in=[guest, account])
        second = max(both, key=lambda each: (each.total is None, each.minutes_late or 0, each.pk))
        counted.filter(pk=second.pk).update(practice=True)
    DailyTry.objects.filter(player=guest).update(player=account)
