"""Times whole requests, from the middleware to the rendered page."""

import math
import time
from dataclasses import dataclass

from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext


@dataclass
class Timing:
    # The fastest request, since whatever else the machine does can only add to a time.
    ms: float = math.inf
    queries: int = 0


def time_page(client, address, timing, repeats):
    """Adds to `timing`. Nothing is served from the site's cache."""
    cache.clear()
    with CaptureQueriesContext(connection) as queries:
        status = client.get(address).status_code
    if status != 200:
        raise RuntimeError(f"{address} answered {status}")
    timing.queries = len(queries)
    # SQLite works inside this process, whose CPU time leaves out waiting for a busy machine.
    clock = time.process_time if connection.vendor == "sqlite" else time.perf_counter
    for _ in range(repeats):
        cache.clear()
        started = clock()
        client.get(address)
        timing.ms = min(timing.ms, (clock() - started) * 1000)
