from collections import deque
from urllib.error import HTTPError

import pytest

from tables.runtime import capacity
from tests.harness.client import Visitor
from tests.harness.server import Server


def test_a_full_process_refuses_new_tables_politely_and_plays_on():
    with Server({"BATAK_PAUSE_SCALE": 0, "BATAK_MAX_TABLES": 1}) as server:
        first, second = Visitor(server.url), Visitor(server.url, "ar")
        page = first.connect(first.play_bots("ihaleli"))
        for path in ("/play/", "/new/", "/quick/"):
            with pytest.raises(HTTPError, match="503") as refusal:
                second.post(path, variant="classic")
            assert "كل الطاولات مشغولة" in refusal.value.read().decode()
        assert page.play_until().phase == "over"
        assert "ERROR" not in server.log


@pytest.mark.parametrize(
    ("tables", "lags", "full"),
    [(99, [0, 0, 0], False), (51, [0, 9, 0], False), (51, [1, 1, 0], True), (50, [1, 1, 1], False)],
)
def test_lasting_lag_closes_the_door_early(settings, monkeypatch, tables, lags, full):
    settings.BATAK_MAX_TABLES = 100
    monkeypatch.setattr(capacity, "watched", range(tables))
    monkeypatch.setattr(capacity, "_lags", deque(lags))
    assert capacity.is_full() is full
