"""Each process's guarantee that no table stalls, watched or not.

Every process sweeps every table. There is no leader and no lock: the version check lets only one
of them take each step.
"""

import asyncio
import logging
import time

from tables.runtime import (
    audiences,
    capacity,
    clock_watch,
    pruner,
    relay,
    sockets,
    stalls,
    suspension,
    timer,
    waiting,
)
from tables.runtime.database import DATABASE_DOWN, in_database
from tables.runtime.tasks import repeat, schedule, scheduled, serve_on_this_loop, spawn
from tables.store import live
from tables.store.outages import Heart

logger = logging.getLogger(__name__)

TICK = 0.5
# A timer gets this long to meet a deadline first.
TIMERS_HEAD_START = 0.25
MOST_AT_ONCE = 200
# An unwatched table is followed while its next deadline is this near, so bots keep their pace.
FOLLOW_WITHIN = 3
REST_AFTER_FAULT = 10
# A stopping process closes its sockets first. Its pulse must not rest then, or no outage is seen.
SERVING_LINGERS = 5

_sweeping: asyncio.Task[None] | None = None
_followed: set[int] = set()
_ticked_at = time.monotonic()


def ensure_running() -> None:
    """Start this process's background work on the running loop, unless it has been started."""
    global _sweeping
    if _sweeping is None or _sweeping.done():
        serve_on_this_loop()
        for job, seconds in scheduled.items():
            repeat(job, seconds)
        _sweeping = spawn(_sweep_for_ever())
        spawn(sockets.beat_for_ever())
        if relay.is_wanted():
            spawn(relay.relay_for_ever())


def seconds_since_tick() -> float:
    """Since the last sweep that succeeded, or else since start-up."""
    return time.monotonic() - _ticked_at


async def _tell_of_stall() -> None:
    await stalls.tell_players(seconds_since_tick())


async def _sweep_for_ever() -> None:
    global _ticked_at
    heart, failing, serving_until = Heart(), False, 0.0
    while True:
        if audiences.watched:
            serving_until = time.monotonic() + SERVING_LINGERS
        try:
            await in_database(heart.beat, time.monotonic() < serving_until)
            await _sweep()
            _ticked_at, failing = time.monotonic(), False
        except Exception:
            if not failing:
                logger.exception("The sweeper failed and will keep trying")
            failing = True
        await asyncio.sleep(TICK)


async def _sweep() -> None:
    # Tables that rest after a fault stay overdue, and must not keep the others out of the list.
    most = MOST_AT_ONCE + len(_followed)
    overdue = await in_database(live.overdue, time.time() - TIMERS_HEAD_START, most)
    for table_id in set(overdue) - _followed:
        _followed.add(table_id)
        spawn(_follow(table_id))


async def _follow(table_id: int) -> None:
    try:
        known = audiences.known(table_id)
        read = in_database(live.reload, known) if known else in_database(live.load, table_id)
        table = await timer.meet_deadline(await read)
        while table.deadline is not None and table_id not in audiences.watched:
            wait = timer.seconds_until(table.deadline)
            # A person may move at any moment, and bring the next deadline nearer.
            if wait > FOLLOW_WITHIN or table.waits_for_person:
                break
            table = await timer.meet_deadline(table, after_seconds=wait)
    except DATABASE_DOWN:
        pass  # The next sweep reports it, and finds this table again.
    except Exception:
        logger.exception("Table %s could not take its next step", table_id)
        await asyncio.sleep(REST_AFTER_FAULT)
    finally:
        _followed.discard(table_id)


schedule(audiences.catch_up, TICK)
schedule(capacity.sample_lag, capacity.SAMPLE_EVERY)
schedule(capacity.sample_matches, capacity.COUNT_EVERY)
schedule(clock_watch.look, clock_watch.LOOK_EVERY)
schedule(waiting.look_round, waiting.LOOK_EVERY)
schedule(suspension.look_round, suspension.LOOK_EVERY)
schedule(suspension.close_expired, suspension.EXPIRE_EVERY)
schedule(_tell_of_stall, stalls.TELL_EVERY)
schedule(sockets.recheck, sockets.RECHECK_EVERY)
schedule(pruner.prune_and_rest, pruner.FIRST_AFTER)
