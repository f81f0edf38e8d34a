import sys
from urllib.error import HTTPError

import pytest

from tests.harness.client import Visitor
from tests.harness.monitor import ask, read_metrics
from tests.harness.server import Server

TOKEN = "for-prometheus"


def test_metrics_need_the_token_and_follow_play():
    settings = {"BATAK_METRICS_TOKEN": TOKEN, "BATAK_PAUSE_SCALE": 0, "BATAK_MAX_TABLES": 1}
    with Server(settings) as server:
        for wrong in ("", "Bearer", "Bearer for", "Bearer é", f"Basic {TOKEN}", TOKEN):
            refusal = ask(server, "/metrics", Authorization=wrong)
            assert refusal.status == 401
            assert "batak_tables" not in refusal.text
        idle = read_metrics(server)
        assert idle["batak_tables"] == idle["batak_sockets"] == idle["batak_full"] == 0
        assert "batak_loop_lag_seconds" in idle
        assert sys.platform != "linux" or idle["process_resident_memory_bytes"] > 10**7

        player, watcher = Visitor(server.url), Visitor(server.url)
        code = player.play_bots()
        page, watching = player.connect(code), watcher.connect(code)
        for _ in range(3):
            version = page.play_until(lambda page: page.legal).version
            page.move()
            page.wait_for(lambda page, version=version: page.version > version)
        page.send("move", move="HA", version=0)
        assert page.refusal()
        with pytest.raises(HTTPError, match="503"):
            watcher.play_bots()

        busy = read_metrics(server)
        assert (busy["batak_tables"], busy["batak_sockets"], busy["batak_full"]) == (1, 2, 1)
        assert busy["batak_tasks"] > busy["batak_sockets"]
        assert busy["batak_move_seconds_count"] == 3
        assert busy["batak_move_seconds_sum"] > 0
        assert busy["batak_refused_tables_total"] == 1
        assert busy["batak_timeouts_total"] == 0
        page.close()
        watching.close()
