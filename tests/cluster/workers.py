"""Several servers at once."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from copy import copy

from tests.harness.server import Server

SECRET_KEY = "the same on every host"

# A server that never looks in the database for what it missed, so that only the relay can tell it.
_TRUSTING = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "batak_site.settings"
django.setup()
from batak_site.cli import main
from tables.runtime import audiences, sockets, sweeper, tasks
del tasks.scheduled[audiences.catch_up], tasks.scheduled[sockets.recheck]
main()
"""
RELAY_ONLY = [sys.executable, "-c", _TRUSTING, "serve", "--port", "{port}"]


@contextmanager
def started_together(*settings, command=None):
    """A server for each of the settings, each with a data folder of its own."""
    shared = {"SECRET_KEY": SECRET_KEY, "BATAK_PAUSE_SCALE": 0}
    servers = [Server(shared | each, command=command) for each in settings]
    with ExitStack() as stack:
        for server in servers:
            stack.push(server)
        with ThreadPoolExecutor(len(servers)) as threads:
            list(threads.map(Server.start, servers))
        yield servers


def at(server, visitor):
    """The same browser, sent to another worker."""
    moved = copy(visitor)
    moved.url = server.url
    return moved


def wait_for_log(server, words, times=1):
    deadline = time.monotonic() + 30
    while server.log.count(words) < times:
        assert time.monotonic() < deadline, f"{words!r} was not logged."
        time.sleep(0.05)
