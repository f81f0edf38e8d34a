from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import pytest
from django.core.exceptions import ImproperlyConfigured

from batak_site.server import environment

NAME = "BATAK_DAILY_TIME_ZONE"


@pytest.mark.parametrize(
    ("text", "key"),
    [("", "Europe/Istanbul"), (" utc ", "UTC"), ("america/new york", "America/New_York")],
)
def test_a_zone_is_read_in_its_usual_spellings(monkeypatch, text, key):
    monkeypatch.setenv(NAME, text)
    assert environment.time_zone(NAME) == ZoneInfo(key)


@pytest.mark.parametrize("text", ["Mars/Olympus", "Europe", "../zone.tab", "+3"])
def test_another_is_refused_by_name(monkeypatch, text):
    monkeypatch.setenv(NAME, text)
    with pytest.raises(ImproperlyConfigured, match=f"{NAME} must name a time zone"):
        environment.time_zone(NAME)


def test_only_the_default_works_on_a_system_with_no_zones(monkeypatch):
    def missing(key):
        raise ZoneInfoNotFoundError(key)

    monkeypatch.setattr(environment, "ZoneInfo", missing)
    monkeypatch.setattr(environment, "available_timezones", set)
    monkeypatch.delenv(NAME, raising=False)
    assert environment.time_zone(NAME).utcoffset(datetime(2027, 1, 1)) == timedelta(hours=3)
    monkeypatch.setenv(NAME, "Asia/Amman")
    with pytest.raises(ImproperlyConfigured, match="Install tzdata"):
        environment.time_zone(NAME)
