from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone


class Calendar:
    """It starts at noon in Istanbul on Wednesday, 10 March 2027."""

    def __init__(self):
        self.now = datetime(2027, 3, 10, 9, tzinfo=UTC)

    def advance(self, **time):
        self.now += timedelta(**time)


@pytest.fixture
def calendar(monkeypatch):
    calendar = Calendar()
    monkeypatch.setattr(timezone, "now", lambda: calendar.now)
    return calendar
