"""The daily deals on real servers, through their sockets."""

import json
import re
import time

import pytest
from websockets.exceptions import InvalidStatus

from tests.daily.tries import rows_in, zones_a_day_apart
from tests.harness.client import Visitor
from tests.harness.server import Server

pytestmark = pytest.mark.slow


def table_of(visitor, variant):
    return visitor.post("/daily/", variant=variant).split("/")[2]


def test_two_processes_deal_alike_and_only_a_finisher_may_watch():
    zone, _ = zones_a_day_apart()
    env = {"BATAK_PAUSE_SCALE": 0, "SECRET_KEY": "shared", "BATAK_DAILY_TIME_ZONE": zone}
    with Server(env) as one:
        database = one.env.get("DATABASE_URL") or f"sqlite:///{one.data_dir}/batak.db"
        with Server(one.env | {"DATABASE_URL": database}) as other:
            first, second = Visitor(one.url), Visitor(other.url)
            codes = [table_of(visitor, "gommeli") for visitor in (first, second)]
            for stranger in (Visitor(one.url), second):
                with pytest.raises(InvalidStatus):
                    stranger.connect(codes[0])
            page = first.connect(codes[0])
            assert len(page.hand) == 16
            page.send("hint")
            assert page.refusal() == "NO_HINTS"
            page.play_until().close()
            with pytest.raises(InvalidStatus):
                second.connect(codes[0])

            playing, watching = second.connect(codes[1]), first.connect(codes[1])
            playing.play_until().close()
            watching.wait_for(lambda page: page.phase == "over").close()
            records = [second.record(code) for code in codes]
            assert records[0]["deals"] == records[1]["deals"]
            assert records[0]["shuffle"]["seed"] not in "".join(page.frames)

            give_up = time.monotonic() + 120
            while "data-pending" in (shown := second.get("/daily/")):
                assert time.monotonic() < give_up
                time.sleep(0.5)
            [(stored,)] = one.sql("select bot_scores from tables_dailydeals")
            expert = (json.loads(stored) if isinstance(stored, str) else stored)["expert"]
            [line] = [row for row in rows_in(shown, "comparison") if row.startswith("Expert")]
            assert [*map(int, re.findall(r"-?\d+", line))] == [*expert, sum(expert)]
