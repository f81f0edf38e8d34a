"""Whether this process can take another table without slowing those that it has."""

import time
from collections import deque
from statistics import median

from django.conf import settings

from tables.runtime import database
from tables.runtime.audiences import ended, watched
from tables.runtime.database import in_database
from tables.store import live, outages

SAMPLE_EVERY = 0.5
COUNT_EVERY = 5
# The median wait for the event loop, over the last few seconds, at which players start to notice.
LAGGING = 0.05
# The busier the process, the longer its steps wait to share a commit. Bots' come one by one.
GATHERING_A_TABLE, LONGEST_GATHERING = 0.00003, 0.015

_lags = deque([0.0], maxlen=9)
_last_sample: float | None = None
# This process's share of the site's running matches. Bots may play on where nobody watches.
_running = 0.0


async def sample_lag() -> None:
    global _last_sample
    now = time.monotonic()
    if _last_sample is not None:
        _lags.append(now - _last_sample - SAMPLE_EVERY)
    _last_sample = now
    database.gather_for = min(LONGEST_GATHERING, GATHERING_A_TABLE * (len(watched) - len(ended)))


def count_matches() -> None:
    global _running
    _running = live.running_matches() / outages.serving_processes()


async def sample_matches() -> None:
    await in_database(count_matches)


def lag() -> float:
    return median(_lags.copy())


def is_full() -> bool:
    """From any thread. Below half the limit, lag has some other cause than too many tables."""
    most: int = settings.BATAK_MAX_TABLES
    tables = max(len(watched) - len(ended), _running)
    return tables >= most or (tables > most / 2 and lag() > LAGGING)
