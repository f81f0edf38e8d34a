"""Two real workers on one PostgreSQL and one Redis, and what is known of their troubles."""

import math
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from tables.steps.pace import Pace
from tests.harness.server import Server

# A card's clock is 4.8 s: longer than a restart of PostgreSQL, and short enough to wait out.
PACE = Pace(pause_scale=0.02, clock_scale=0.3)
PLANTED = [sys.executable, "-P", Path(__file__).with_name("planted.py"), "serve", "--port={port}"]


class Site:
    def __init__(self, postgresql, redis, database_url, command=None, env=None):
        self.postgresql, self.redis, self.database_url = postgresql, redis, database_url
        env = {
            "DATABASE_URL": database_url,
            "REDIS_URL": redis.url,
            "SECRET_KEY": "the same for both workers " * 3,
            "BATAK_PAUSE_SCALE": PACE.pause_scale,
            "BATAK_CLOCK_SCALE": PACE.clock_scale,
            **(env or {}),
        }
        self.workers = [Server(env, command=command) for _ in range(2)]
        # When no worker or no database was up, as pairs of times.
        self.downtime = []
        # When players were cut off, each as a time and the workers that they were on.
        self.outages = []

    def cuts_off(self, *workers, at=None):
        self.outages.append((at or time.time(), [self.workers.index(each) for each in workers]))

    def uptimes(self, start, end):
        """The parts of this time for which a worker and the database were up."""
        for began, ended in sorted(each for each in self.downtime if each[1] > start):
            if start < min(began, end):
                yield start, min(began, end)
            start = max(start, ended)
        if start < end:
            yield start, end

    def uptime(self, start, end):
        return sum(ended - began for began, ended in self.uptimes(start, end))

    @contextmanager
    def down(self, *, cuts_off=True):
        if cuts_off:
            self.cuts_off(*self.workers)
        self.downtime.append(times := [time.time(), math.inf])
        yield
        times[1] = time.time()

    def __enter__(self):
        for worker in self.workers:
            worker.start()
        return self

    @property
    def logs(self):
        return "\n".join(
            f"Worker {number}:\n{each.log}" for number, each in enumerate(self.workers)
        )

    def __exit__(self, *exception):
        for worker in self.workers:
            worker.kill()
            worker.close()
