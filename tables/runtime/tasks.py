"""Background tasks that are neither collected early nor fail in silence."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from threading import Lock
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

logger = logging.getLogger(__name__)

Job: TypeAlias = Callable[[], Coroutine[Any, Any, None]]

# The seconds between the runs of each.
scheduled: dict[Job, float] = {}
_running: set[asyncio.Task[None]] = set()
_loop: asyncio.AbstractEventLoop | None = None
_calls: WeakKeyDictionary[asyncio.AbstractEventLoop, list[Callable[[], object]]] = (
    WeakKeyDictionary()
)
_calls_lock = Lock()


def serve_on_this_loop() -> None:
    global _loop
    _loop = asyncio.get_running_loop()


def call_on_loop(callback: Callable[..., object], *arguments: object) -> None:
    """From any thread. Does nothing in a process that serves no sockets."""
    if _loop and not _loop.is_closed():
        call_on(_loop, partial(callback, *arguments))


def call_on(loop: asyncio.AbstractEventLoop, call: Callable[[], object]) -> None:
    """Calls that come before the loop has woken share its waking, which costs more than most."""
    with _calls_lock:
        if loop in _calls:
            _calls[loop].append(call)
            return
        _calls[loop] = [call]
    with suppress(RuntimeError):  # The loop has closed.
        loop.call_soon_threadsafe(_make_calls, loop)


def _make_calls(loop: asyncio.AbstractEventLoop) -> None:
    with _calls_lock:
        calls = _calls.pop(loop)
    for call in calls:
        try:
            call()
        except Exception:
            logger.exception("A call from another thread failed")


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.get_running_loop().create_task(work)
    _running.add(task)
    task.add_done_callback(_forget)
    return task


def schedule(job: Job, seconds: float) -> None:
    """Have every server process repeat a job. Call it on import, before the sweeper starts."""
    scheduled[job] = seconds


def repeat(work: Job, seconds: float) -> None:
    """Do `work` for ever, with this long between. A run of failures is logged once."""

    async def for_ever() -> None:
        failing = False
        while True:
            await asyncio.sleep(seconds)
            try:
                await work()
                failing = False
            except Exception:
                if not failing:
                    logger.exception(
                        "%s.%s failed and will keep trying", work.__module__, work.__name__
                    )
                failing = True

    spawn(for_ever())


def _forget(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        logger.error("A background task failed", exc_info=error)
