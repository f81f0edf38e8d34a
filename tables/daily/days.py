"""The site's calendar. A day begins when someone looks, so no job has to start it."""

from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.utils import timezone

DAY = timedelta(days=1)


def today() -> date:
    return timezone.localdate(timezone=settings.BATAK_DAILY_TIME_ZONE)


def time_left(day: date) -> timedelta:
    """Negative once the day has ended."""
    return datetime.combine(day + DAY, time(), settings.BATAK_DAILY_TIME_ZONE) - timezone.now()


def week_of(day: date) -> list[date]:
    """From Monday to Sunday."""
    return [day + (number - day.weekday()) * DAY for number in range(7)]
