"""Whether this process can take another table without slowing those that it has."""

import time
from collections import deque
from statistics import median

from django.conf import settings

from tables.consumers.rooms import rooms

SAMPLE_EVERY = 0.5
# The median wait for the event loop, over the last few seconds, at which players start to notice.
LAGGING = 0.05

_lags = deque([0.0], maxlen=9)
_last_sample: float | None = None


async def sample_lag() -> None:
    global _last_sample
    now = time.monotonic()
    if _last_sample is not None:
        _lags.append(now - _last_sample - SAMPLE_EVERY)
    _last_sample = now


def lag() -> float:
    return median(_lags.copy())


def is_full() -> bool:
    """From any thread. Below half the limit, lag has some other cause than too many tables."""
    most: int = settings.BATAK_MAX_TABLES
    return len(rooms) >= most or (len(rooms) > most / 2 and lag() > LAGGING)
