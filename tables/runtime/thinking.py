"""Searching outside the server's process, so that it never delays a table."""

import asyncio
import math
import os
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from enum import StrEnum
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from tables.bots import expert, steady
from tables.perspective import Perspective
from tables.rules.notation import Move
from tables.runtime import worker
from tables.runtime.pool import Call, Pool
from tables.runtime.pool import ThinkingUnavailableError as ThinkingUnavailableError

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

MOST_WORKERS = 4
# In seconds. Only a fast bot's pause is shorter than this, and it waits for the search.
PATIENCE = 0.5
# A search that starts with less time left is shortened, or is not worth starting.
HURRY_WITHIN, TOO_LATE_WITHIN = 0.25, 0.03
SHORT_BUDGET = expert.BUDGET // 4
MOVE_FROZEN_AFTER = 3
BACKGROUND_PATIENCE, BACKGROUND_FROZEN_AFTER = 60, 20


class Effort(StrEnum):
    FULL = "full"
    SHORTENED = "shortened"
    FALLBACK = "fallback"
    # There was only one legal move.
    FORCED = "forced"


class Thought(NamedTuple):
    move: Move
    effort: Effort


@cache
def pool() -> Pool:
    return Pool(usual_size(), (worker.warm_up, ()))


def usual_size(quota_file: Path = Path("/sys/fs/cgroup/cpu.max")) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    size = min(cores or 1, MOST_WORKERS)
    # A container's quota knows no priority: once it is spent, the server stops too.
    with suppress(OSError, ValueError):
        quota, period = map(int, quota_file.read_text().split())
        size = min(size, max(quota // period - 1, 1))
    return size


def warm() -> None:
    """Start the first worker ahead of need. From any thread."""
    pool().warm()


async def best_move(view: Perspective, seed: int | str) -> Move:
    """The expert's move for the seat to act, or the best there is after half a second."""
    return (await think(view, seed, time.time() + PATIENCE)).move


async def think(
    view: Perspective, seed: int | str, until: float, gives_way: bool = False
) -> Thought:
    """Answers by the moment `until`, whatever has become of the pool.

    A search that `gives_way` waits behind all other moves, as background work does.
    """
    if len(view.legal) == 1:
        return Thought(view.legal[0], Effort.FORCED)
    effort = Effort.FULL

    def prepare() -> Call | None:
        nonlocal effort
        left = until - time.time()
        if left < TOO_LATE_WITHIN:
            return None
        effort = Effort.SHORTENED if left < HURRY_WITHIN else Effort.FULL
        return worker.search, (view, seed, expert.BUDGET if effort is Effort.FULL else SHORT_BUDGET)

    try:
        job = pool().submit(prepare, math.inf if gives_way else until, MOVE_FROZEN_AFTER)
        move = await _wait(job, until - time.time())
    except ThinkingUnavailableError:
        return Thought(steady.choose(view, Random(seed)), Effort.FALLBACK)
    return Thought(move, effort)


async def in_background(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Call a module-level function of the pure packages when no move is waiting for a worker.

    A call is not interrupted, so it should take under 200 ms. Raises ThinkingUnavailableError.
    """
    job = pool().submit(lambda: (function, arguments), math.inf, BACKGROUND_FROZEN_AFTER)
    result: Result = await _wait(job, BACKGROUND_PATIENCE)
    return result


async def _wait(job: Future[Any], seconds: float) -> Any:
    try:
        async with asyncio.timeout(seconds):
            return await asyncio.wrap_future(job)
    except TimeoutError:
        raise ThinkingUnavailableError("the pool did not answer in time") from None
