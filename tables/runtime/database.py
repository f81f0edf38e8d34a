"""Calling services from the event loop.

`database_sync_to_async` shares one thread with everything else and reopens its connection around
each call. These threads are the tables' own and keep their connections, so there are few of both.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from django.db import Error, InterfaceError, OperationalError, connection, transaction

from tables.runtime.tasks import call_on
from tables.steps.pace import SILENCE

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

DATABASE_DOWN = (OperationalError, InterfaceError)

# SQLite has one writer, so more threads would only wait for each other. Instead, the jobs that
# have piled up share a transaction, and so one wait for the disk. PostgreSQL does that by itself.
THREADS, MOST_TOGETHER = (1, 100) if connection.vendor == "sqlite" else (4, 1)

# The least time from one shared transaction to the next. `capacity` sets it by the load.
gather_for = 0.0


class _Job(NamedTuple):
    work: Callable[[], Any]
    future: asyncio.Future[Any]


class _Outcome(NamedTuple):
    result: Any = None
    error: Exception | None = None


def in_database(
    function: Callable[[*Arguments], Result], *arguments: *Arguments
) -> asyncio.Future[Result]:
    """The future is done only once the function's writes are committed.

    After a database error the function is called again, which the version check makes safe.
    """
    future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
    _jobs().put(_Job(partial(function, *arguments), future))
    return future


@cache
def _jobs() -> SimpleQueue[_Job]:
    jobs: SimpleQueue[_Job] = SimpleQueue()
    for number in range(THREADS):
        Thread(target=_work, args=[jobs], name=f"tables-database-{number}", daemon=True).start()
    return jobs


def _work(jobs: SimpleQueue[_Job]) -> None:
    _stay_out_of_the_pool()
    began = 0.0
    while True:
        batch = [jobs.get()]
        if MOST_TOGETHER > 1 and (wait := began + gather_for - time.monotonic()) > 0:
            time.sleep(wait)
        began = time.monotonic()
        while len(batch) < MOST_TOGETHER and not jobs.empty():
            batch.append(jobs.get())
        together = _run_together(batch) if len(batch) > 1 else None
        for job, outcome in zip(batch, together or map(_run_alone, batch), strict=True):
            call_on(job.future.get_loop(), partial(_settle, job.future, outcome))


def _stay_out_of_the_pool() -> None:
    """So that a move waits neither behind pages nor, after an outage, for the pool's next try."""
    options = dict(connection.settings_dict["OPTIONS"])
    if options.pop("pool", None):
        if options.get("options"):
            # If this process hangs with a table's row locked, the others' threads all queue there.
            options["options"] += f" -c idle_in_transaction_session_timeout={SILENCE}s"
        connection.settings_dict = {**connection.settings_dict, "OPTIONS": options}


def _run_together(batch: list[_Job]) -> list[_Outcome] | None:
    """None, with nothing written, if the database objected to any of them."""
    outcomes = []
    try:
        with transaction.atomic():
            for job in batch:
                outcomes.append(_attempt(job))
                if isinstance(outcomes[-1].error, Error) or transaction.get_rollback():
                    transaction.set_rollback(True)
                    return None
    except Error:
        return None
    return outcomes


def _run_alone(job: _Job) -> _Outcome:
    outcome = _attempt(job)
    if not isinstance(outcome.error, DATABASE_DOWN):
        return outcome
    with suppress(Error):
        connection.close()  # It may have dropped.
    return _attempt(job)


def _attempt(job: _Job) -> _Outcome:
    try:
        return _Outcome(job.work())
    except Exception as error:
        return _Outcome(error=error)


def _settle(future: asyncio.Future[Any], outcome: _Outcome) -> None:
    if future.cancelled():
        return
    if outcome.error:
        future.set_exception(outcome.error)
    else:
        future.set_result(outcome.result)
