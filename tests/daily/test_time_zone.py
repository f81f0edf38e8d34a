from zoneinfo import ZoneInfo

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
    assert environment.time_zone(NAME, default="Europe/Istanbul") == ZoneInfo(key)


@pytest.mark.parametrize("text", ["Mars/Olympus", "Europe", "../zone.tab", "+3"])
def test_another_is_refused_by_name(monkeypatch, text):
    monkeypatch.setenv(NAME, text)
    with pytest.raises(ImproperlyConfigured, match=f"{NAME} must name a time zone"):
        environment.time_zone(NAME, default="Europe/Istanbul")
