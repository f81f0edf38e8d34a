"""One real server, whose clock, database or rows go wrong under it."""

import sqlite3
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.harness.client import Visitor
from tests.harness.gathering import gather
from tests.harness.server import Server

SHIFTED = [
    sys.executable,
    "-P",
    Path(__file__).with_name("shifted.py"),
    "serve",
    "--port",
    "{port}",
]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)


def set_clock(server, shift):
    draft = server.data_dir / "shift.new"
    draft.write_text(str(shift))
    draft.replace(server.data_dir / "shift")


@pytest.mark.slow
@pytest.mark.parametrize("while_stopped", [False, True])
def test_tables_and_the_queue_go_on_after_the_clock_is_set_back(while_stopped):
    with Server({"BATAK_PAUSE_SCALE": 0.05, "BATAK_CLOCK_SCALE": 0.1}, command=SHIFTED) as server:
        player, seeker = Visitor(server.url), Visitor(server.url)
        absent = Visitor(server.url).sign_up("Absent")
        code, [page] = gather([player])
        page.wait_for(lambda page: page.legal).close()
        rated = absent.play_rated_bots()
        seeker.post("/quick/", variant="classic")
        if while_stopped:
            server.stop()
        set_clock(server, -3600)
        if while_stopped:
            server.start()
        with closing(seeker.open_socket("/ws/queue/")) as socket:
            wait_until(lambda: "data-go" in socket.recv(30))
        with closing(player.connect(code)) as page:
            page.wait_for(lambda page: page.phase == "over")
        wait_until(
            lambda: server.sql(f"SELECT version FROM tables_table WHERE code = '{rated}'")[0][0] > 5
        )


@contextmanager
def locked(server):
    if url := server.env.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            database.execute("LOCK TABLE tables_table")
            yield
    else:
        with closing(sqlite3.connect(server.data_dir / "batak.db", 20)) as database:
            database.execute("BEGIN IMMEDIATE")
            yield


@pytest.mark.slow
@pytest.mark.tracebacks("failed and will keep trying")
def test_everyone_at_a_table_is_told_of_a_locked_database_and_the_move_is_kept():
    with Server({"BATAK_PAUSE_SCALE": 0}) as server:
        _, pages = gather([Visitor(server.url, "en"), Visitor(server.url, "ar")], relaxed="true")
        wait_until(
            lambda: (
                any(page.receive() and page.legal for page in pages)
                or any(page.legal for page in pages)
            )
        )
        mover = next(page for page in pages if page.legal)
        version = mover.version
        with locked(server):
            mover.move()
            assert [page.refusal() for page in pages] == ["UNAVAILABLE"] * 2
        mover.wait_for(lambda page: page.version > version)
        assert mover.attributes["own-moves"] == "1"


def test_damaged_rows_hold_up_no_other_table():
    with Server({"BATAK_PAUSE_SCALE": 0, "BATAK_CLOCK_SCALE": 0.02}) as server:
        player = Visitor(server.url)
        code, other = player.open_table(), player.open_table()
        with closing(player.connect(code)) as page, closing(player.connect(other)) as beside:
            server.sql(f"UPDATE tables_table SET state = '{{', version = 5 WHERE code = '{code}'")
            server.sql(f"UPDATE tables_table SET version = 5 WHERE code = '{other}'")
            assert "could not read" in page.wait_for(lambda p: p.phase == "over").fragments["next"]
            beside.wait_for(lambda page: page.version == 5)
        columns = "kind, variant, length, relaxed, rated, seed, stage, version, state, selection"
        columns += ", selection_turn, created_at"
        server.sql(
            "WITH RECURSIVE copies(n) AS (VALUES (1) UNION SELECT n + 1 FROM copies WHERE n < 250)"
            f" INSERT INTO tables_table (code, deadline, {columns})"
            f" SELECT 'copy' || n, 1, {columns} FROM copies, tables_table WHERE code = '{code}'"
        )
        solo = Visitor(server.url).sign_up("Absent").play_rated_bots()
        wait_until(
            lambda: (
                server.sql(f"SELECT stage FROM tables_table WHERE code = '{solo}'") == [("over",)]
            )
        )
        assert server.log.count("is set aside") == 251


@pytest.mark.slow
def test_a_pulse_outlasts_its_last_socket_so_that_a_slow_stop_is_an_outage():
    def beat():
        return max((at or 0 for (at,) in server.sql("SELECT beat_at FROM tables_pulse")), default=0)

    with Server() as server:
        player = Visitor(server.url)
        with closing(player.connect(player.open_table())):
            wait_until(beat)
        closed_at = time.time()
        wait_until(lambda: beat() > closed_at + 1)
        wait_until(lambda: not beat())
