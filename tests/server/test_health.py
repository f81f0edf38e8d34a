import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.harness.client import Visitor
from tests.harness.monitor import ask
from tests.harness.server import Server
from tests.harness.services import PostgreSQL, Redis


def wait_for(server, **expected):
    """The HTTP status of the first report that says all this."""
    deadline = time.monotonic() + 40
    while True:
        reply = ask(server, "/healthz")
        if expected.items() <= json.loads(reply.text).items():
            return reply.status
        assert time.monotonic() < deadline, reply.text
        time.sleep(0.1)


@pytest.fixture(scope="module")
def site():
    with Server({"BATAK_URL": "https://batak.example", "DATABASE_URL": ""}) as server:
        yield server


@pytest.fixture(scope="module")
def cluster():
    with (
        PostgreSQL(durable=False) as database,
        Redis() as redis,
        Server(
            {"DATABASE_URL": database.url, "REDIS_URL": redis.url, "BATAK_PAUSE_SCALE": 0}
        ) as server,
    ):
        yield server, database, redis


def test_any_host_gets_a_fresh_answer_with_no_cookie_or_redirect(site):
    assert wait_for(site, status="ok") == 200
    reply = ask(site, "/healthz?at=1", Host="10.0.0.7:8001")
    report = json.loads(reply.text)
    assert 0 <= report.pop("seconds_since_sweep") < 5
    assert report == {"status": "ok", "database": "ok", "redis": "unused", "sweeper": "ok"}
    assert reply.headers["Content-Type"] == "application/json"
    assert reply.headers["Cache-Control"] == "no-store"
    assert "Set-Cookie" not in reply.headers
    assert ask(site, "/healthz", "HEAD").status == 200
    assert ask(site, "/healthz", "POST").status == 405


def test_without_a_token_there_are_no_metrics(site):
    assert ask(site, "/metrics", Host="batak.example", Authorization="Bearer ").status == 404


def test_a_locked_file_is_reported_while_it_is_still_locked(site):
    with closing(sqlite3.connect(site.data_dir / "batak.db", timeout=20)) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        assert wait_for(site, status="down", database="timeout") == 503
    assert wait_for(site, status="ok") == 200


@pytest.mark.tracebacks("no such column")
@pytest.mark.slow
def test_a_sweeper_that_keeps_failing_takes_the_worker_out(site):
    site.sql("ALTER TABLE tables_table RENAME COLUMN deadline TO lost")
    assert wait_for(site, status="down", database="ok", sweeper="stalled") == 503
    site.sql("ALTER TABLE tables_table RENAME COLUMN lost TO deadline")
    assert wait_for(site, status="ok") == 200


@pytest.mark.slow
@pytest.mark.parametrize(("fault", "cure"), [("kill", "start"), ("freeze", "thaw")])
def test_without_redis_a_worker_stays_in_and_plays_on(cluster, fault, cure):
    server, _, redis = cluster
    assert wait_for(server, status="ok", redis="ok") == 200
    getattr(redis, fault)()
    assert wait_for(server, status="degraded", redis="down") == 200
    player = Visitor(server.url)
    player.connect(player.play_bots()).play_until(lambda page: page.phase == "play").close()
    getattr(redis, cure)()
    assert wait_for(server, status="ok", redis="ok") == 200


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "cure", "shown"), [("stop", "start", "down"), ("freeze", "thaw", "timeout")]
)
@pytest.mark.tracebacks("OperationalError")
def test_without_postgresql_every_caller_is_told(cluster, fault, cure, shown):
    server, database, _ = cluster
    assert wait_for(server, status="ok") == 200
    getattr(database, fault)()
    assert wait_for(server, status="down", database=shown, redis="ok", sweeper="stalled") == 503
    with ThreadPoolExecutor(30) as callers:
        assert {*callers.map(lambda _: ask(server, "/healthz").status, range(30))} == {503}
    getattr(database, cure)()
    assert wait_for(server, status="ok") == 200


@pytest.mark.tracebacks("read-only transaction", "OperationalError")
@pytest.mark.slow
def test_a_read_only_postgresql_is_down(cluster):
    server, _, _ = cluster
    for read_only, database, status in (("on", "down", 503), ("off", "ok", 200)):
        server.sql(f"ALTER SYSTEM SET default_transaction_read_only = {read_only}")
        server.sql("SELECT pg_reload_conf()")
        assert wait_for(server, database=database) == status
