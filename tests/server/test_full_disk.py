"""/healthz on a disk with no room. A limit on the size of files stands in for one."""

import asyncio
import json
import resource
import shutil

import pytest
from django.db import connection

from batak_site.server import health
from tables.store import probe
from tests.commands.test_commands import batak
from tests.harness.server import Server
from tests.harness.services import PostgreSQL
from tests.server.test_health import wait_for


def limit_file_size(pid, size):
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@pytest.mark.slow
@pytest.mark.tracebacks("disk I/O error")
def test_sqlite_that_cannot_write_is_down_until_it_can():
    with Server({"DATABASE_URL": ""}) as server:
        assert wait_for(server, status="ok") == 200
        limit_file_size(server.process.pid, 1)
        assert wait_for(server, status="down") == 503
        limit_file_size(server.process.pid, resource.RLIM_INFINITY)
        assert wait_for(server, status="ok") == 200


@pytest.mark.slow
def test_on_postgresql_each_trial_needs_new_space_and_gives_it_back(tmp_path):
    """A limit on the size of files would crash PostgreSQL at its next write to its log."""
    script = """
from django.db import connection, transaction
from tables.store import probe

def size():
    return connection.cursor().execute("SELECT pg_relation_size('probe')").fetchone()[0]

for _ in range(2):
    with transaction.atomic():
        probe.try_growing()
        print(size() >= probe.LEAST_FREE)
    print(size())
"""
    with PostgreSQL(durable=False) as database:
        run = batak("shell", "-v0", "-c", script, data_dir=tmp_path, DATABASE_URL=database.url)
    assert run.stdout.split() == ["True", "0", "True", "0"], run.stderr


@pytest.fixture
def ask_health(monkeypatch):
    monkeypatch.setattr(health, "_space_tried_at", -health.SPACE_TRIED_EVERY)
    monkeypatch.setattr(health, "_space", "ok")
    monkeypatch.setattr(health, "_asking", None)
    monkeypatch.setattr(health, "PATIENCE", 60)
    return lambda: json.loads(asyncio.run(health.report({})).body)["database"]


@pytest.mark.django_db(transaction=True)
def test_a_disk_with_no_room_is_full_though_sqlite_can_still_rewrite_its_log(
    ask_health, monkeypatch
):
    usage = shutil.disk_usage(".")._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    # PostgreSQL's disk may be another machine's.
    assert ask_health() == ("full" if connection.vendor == "sqlite" else "ok")


@pytest.mark.django_db(transaction=True)
def test_asking_often_does_not_write_often(ask_health, monkeypatch):
    trials = []
    monkeypatch.setattr(health, "SPACE_TRIED_EVERY", 3600)
    monkeypatch.setattr(health, "_space_tried_at", float("-inf"))
    monkeypatch.setattr(probe, "try_growing", lambda: trials.append(1))
    assert {ask_health() for _ in range(20)} == {"ok"}
    assert len(trials) == 1
