"""/healthz on a disk with no room. A limit on the size of files stands in for one."""

import asyncio
import json
import resource
import shutil
import subprocess
import sys

import pytest
from django.db import connection

from batak_site import health
from tables.services import probe
from tests.batak_site.test_health import wait_for
from tests.harness.server import Server
from tests.harness.services import PostgreSQL

UNLIMITED = resource.RLIM_INFINITY


def limit_file_size(pid, size, user=None):
    """As the process's own user, since even root may not be allowed to do it to another's."""
    code = f"import resource as r; r.prlimit({pid}, r.RLIMIT_FSIZE, ({size}, {UNLIMITED}))"
    become = f"import os, pwd, resource; os.setuid(pwd.getpwnam({user!r}).pw_uid); " if user else ""
    subprocess.run([sys.executable, "-c", become + code], check=True)


@pytest.mark.slow
@pytest.mark.tracebacks("disk I/O error")
def test_sqlite_that_cannot_write_is_down_until_it_can():
    with Server({"DATABASE_URL": ""}) as server:
        assert wait_for(server, status="ok") == 200
        limit_file_size(server.process.pid, 1)
        assert wait_for(server, status="down") == 503
        limit_file_size(server.process.pid, UNLIMITED)
        assert wait_for(server, status="ok") == 200


@pytest.mark.slow
def test_postgresql_whose_files_cannot_grow_is_down_until_they_can():
    with PostgreSQL(durable=False) as database, Server({"DATABASE_URL": database.url}) as server:
        assert wait_for(server, status="ok") == 200
        # The probe's own table is all that these may have to write: others write the log ahead.
        sessions = server.sql("SELECT pid FROM pg_stat_activity WHERE application_name ~ '^batak'")
        for size, status, code in ((probe.ROOM // 2, "down", 503), (UNLIMITED, "ok", 200)):
            for (pid,) in sessions:
                limit_file_size(pid, size, database._owner)
            assert wait_for(server, status=status) == code


@pytest.fixture
def ask_health(monkeypatch):
    monkeypatch.setattr(health, "_room_tried_at", -health.ROOM_TRIED_EVERY)
    monkeypatch.setattr(health, "_room", "ok")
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
    monkeypatch.setattr(health, "ROOM_TRIED_EVERY", 3600)
    monkeypatch.setattr(health, "_room_tried_at", float("-inf"))
    monkeypatch.setattr(probe, "try_growing", lambda: trials.append(1))
    assert {ask_health() for _ in range(20)} == {"ok"}
    assert len(trials) == 1
