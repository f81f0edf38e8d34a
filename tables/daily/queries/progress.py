"""A player's streak, and how far they are with today's deals."""

from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.prepared import Slot, prepared
from tables.daily import days
from tables.daily.models import DailyTry
from tables.state import LIVE_STAGES, Stage

# A try that midnight interrupts misses the boards, but keeps the streak if it ends this soon.
MINUTES_OF_GRACE = 60


class Status(StrEnum):
    BEGUN = "begun"
    FINISHED = "finished"
    # With no result, as when it was given up.
    ENDED = "ended"

    @classmethod
    def at(cls, stage: str) -> "Status":
        if stage in LIVE_STAGES:
            return cls.BEGUN
        return cls.FINISHED if stage == Stage.OVER else cls.ENDED


class Progress(NamedTuple):
    today: date
    # The days on which they finished any game's deals.
    days_played: frozenset[date]
    # By game, for those that they have tried today, the latest last.
    games: dict[str, Status]

    @property
    def played_today(self) -> bool:
        return self.today in self.days_played

    @property
    def streak(self) -> int:
        """Days in a row. Today cannot break it before it is over."""
        last, length = self.today if self.played_today else self.today - days.DAY, 0
        while last - length * days.DAY in self.days_played:
            length += 1
        return length


def progress_of(player_id: int | None) -> Progress:
    """Two queries, or none for a visitor who is no player yet."""
    today = days.today()
    if player_id is None:
        return Progress(today, frozenset(), {})
    games = {variant: Status.at(stage) for variant, stage in _stages(player_id, today)}
    return Progress(today, frozenset(day for (day,) in _days_played(player_id)), games)


@prepared
def _days_played(player_id: Slot) -> QuerySet[DailyTry, Any]:
    tries = DailyTry.objects.filter(player_id=player_id, practice=False)
    return tries.filter(minutes_late__lte=MINUTES_OF_GRACE).values_list("deals__day").distinct()


@prepared
def _stages(player_id: Slot, day: Slot) -> QuerySet[DailyTry, Any]:
    tries = DailyTry.objects.filter(player_id=player_id, practice=False, deals__day=day)
    return tries.order_by("pk").values_list("deals__variant", "table__stage")
