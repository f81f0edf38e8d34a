"""Two real workers on one PostgreSQL and one Redis, and what is known of their troubles."""

import time
from contextlib import contextmanager

from tables.steps.pace import Pace
from tests.harness.server import Server

# A card's clock is 4.8 s: longer than a restart of PostgreSQL, and short enough to wait out.
PACE = Pace(pause_scale=0.02, clock_scale=0.3)


class Site:
    def __init__(self, postgresql, redis, database_url, command=None):
        self.postgresql, self.redis, self.database_url = postgresql, redis, database_url
        env = {
            "DATABASE_URL": database_url,
            "REDIS_URL": redis.url,
            "SECRET_KEY": "the same for both workers " * 3,
            "BATAK_PAUSE_SCALE": PACE.pause_scale,
            "BATAK_CLOCK_SCALE": PACE.clock_scale,
        }
        self.workers = [Server(env, command=command) for _ in range(2)]
        # When no worker or no database was up, as pairs of times.
        self.downtime = []
        # When players were cut off, each as a time and the workers that they were on.
        self.outages = []

    def cuts_off(self, *workers):
        self.outages.append((time.time(), [self.workers.index(each) for each in workers]))

    @contextmanager
    def down(self):
        self.cuts_off(*self.workers)
        began = time.time()
        yield
        self.downtime.append((began, time.time()))

    def __enter__(self):
        for worker in self.workers:
            worker.start()
        return self

    def __exit__(self, *exception):
        for number, worker in enumerate(self.workers):
            print(f"Worker {number}:\n{worker.log}")  # pytest shows this when a test fails.
            worker.kill()
            worker.close()
