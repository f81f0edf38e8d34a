"""Passing news between the processes of a site, through one subscription each.

News is a table's id and version, or an event. Nothing waits for it to be sent, and what is made
while Redis is away is dropped: `audiences.catch_up` finds the versions in the database.
"""

import asyncio
import logging
import secrets
import time
from collections import deque
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from tables.runtime import audiences, events
from tables.runtime.database import DATABASE_DOWN, in_database
from tables.runtime.tasks import call_on_loop, spawn
from tables.state import TableState
from tables.store import live
from tables.store.events import event_published
from tables.store.writes import table_changed

logger = logging.getLogger(__name__)

# Every release must use the same name, or its processes would not hear the others in a deploy.
GROUP = "hints"
# The first news goes at once. What follows within this long shares a message.
GATHER_FOR = 0.015
# A process hears its own messages too, so silence means that the subscription is dead.
SPEAK_EVERY = 1
SILENT_FOR = 3
RETRY_EVERY = 0.5
MOST_EVENTS = 1000

_ME = secrets.token_hex(4)


class _Link:
    """One subscription, from when it is made until it fails."""

    def __init__(self, layer: Any) -> None:
        self.layer = layer
        self.versions: dict[int, int] = {}
        self.events: deque[dict[str, Any]] = deque(maxlen=MOST_EVENTS)
        self.due = asyncio.Event()
        self.heard_at = time.monotonic()
        self.has_heard = False
        self.tasks: list[asyncio.Task[None]] = []

    async def run(self) -> None:
        """Ends only by raising."""
        channel = await self.layer.new_channel()
        await self.layer.group_add(GROUP, channel)
        self.tasks = [asyncio.create_task(each) for each in (self._listen(channel), self._speak())]
        while time.monotonic() - self.heard_at < SILENT_FOR:
            self.due.set()
            ended, _ = await asyncio.wait(
                self.tasks, timeout=SPEAK_EVERY, return_when=asyncio.FIRST_COMPLETED
            )
            for task in ended:
                task.result()
        raise TimeoutError(f"Nothing was heard for {SILENT_FOR} s.")

    async def close(self) -> None:
        try:
            # First, or the cancelled listener would call Redis to unsubscribe.
            await self.layer.flush()
        finally:
            for task in self.tasks:
                task.cancel()
            await asyncio.gather(*self.tasks, return_exceptions=True)

    async def _speak(self) -> None:
        send = self.layer.group_send
        while True:
            await self.due.wait()
            self.due.clear()
            message = {"from": _ME, "tables": [*self.versions.items()], "events": [*self.events]}
            self.versions.clear()
            self.events.clear()
            await send(GROUP, message)
            await asyncio.sleep(GATHER_FOR)

    async def _listen(self, channel: str) -> None:
        receive = self.layer.receive
        while True:
            message = await receive(channel)
            self.heard_at = time.monotonic()
            if not self.has_heard:
                self.has_heard = True
                _note_recovery()
            if message["from"] != _ME:
                for table_id, version in message["tables"]:
                    _hear_of(table_id, version)
                for event in message["events"]:
                    events.hear(event)


_link: _Link | None = None
_failing = False
# The newest version heard of, for each table that is being read.
_wanted: dict[int, int] = {}


def is_wanted() -> bool:
    return bool(settings.CHANNEL_LAYERS)


def is_answering() -> bool:
    """Whether Redis has delivered a message in the last few seconds. It asks Redis nothing."""
    link = _link
    return bool(link and link.has_heard and time.monotonic() - link.heard_at < SILENT_FOR)


async def relay_for_ever() -> None:
    global _link
    table_changed.connect(_tell_of_table)
    event_published.connect(_tell_of_event)
    layer = _new_layer()
    while True:
        link = _link = _Link(layer)
        try:
            await link.run()
        except Exception as error:
            _note_failure(error)
        _link = None
        try:
            await link.close()
        except Exception:
            # Only now, because channels-redis never lets go of a layer that it has used.
            layer = _new_layer()
        await asyncio.sleep(RETRY_EVERY)


def _new_layer() -> Any:
    setting: Any = settings.CHANNEL_LAYERS["default"]
    return import_string(setting["BACKEND"])(**setting["CONFIG"])


def _note_failure(error: Exception) -> None:
    global _failing
    if not _failing:
        logger.warning(
            "Cannot use the Redis of REDIS_URL, and will keep trying. Until then, moves made on "
            "other processes show up to half a second late. %s: %s",
            type(error).__name__,
            error,
        )
    _failing = True


def _note_recovery() -> None:
    global _failing
    if _failing:
        logger.warning("Redis is answering again.")
    _failing = False


def _tell_of_table(table: TableState, **_signal: Any) -> None:
    call_on_loop(_queue_version, table.id, table.version)


def _tell_of_event(event: dict[str, Any], **_signal: Any) -> None:
    call_on_loop(_queue_event, event)


def _queue_version(table_id: int, version: int) -> None:
    if _link:
        _link.versions[table_id] = max(version, _link.versions.get(table_id, 0))
        _link.due.set()


def _queue_event(event: dict[str, Any]) -> None:
    if _link:
        _link.events.append(event)
        _link.due.set()


def _hear_of(table_id: int, version: int) -> None:
    audience = audiences.watched.get(table_id)
    if audience and version > audience.table.version:
        if table_id not in _wanted:
            spawn(_read(table_id))
        _wanted[table_id] = max(version, _wanted.get(table_id, 0))


async def _read(table_id: int) -> None:
    """One read at a time for each table, and another only if later news came meanwhile."""
    try:
        with suppress(*DATABASE_DOWN):
            read_for = 0
            while (audience := audiences.watched.get(table_id)) and (
                _wanted[table_id] > max(read_for, audience.table.version)
            ):
                read_for = _wanted[table_id]
                audiences.deliver(await in_database(live.reload, audience.table))
    finally:
        del _wanted[table_id]
