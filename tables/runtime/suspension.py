"""Stopping a lone player's match when their last page goes out of sight, and going on with it.

No process knows of another's pages. One that stops a match which is in sight elsewhere does no
harm, because the other goes on with it at its next look.
"""

import asyncio
from contextlib import suppress

from django.conf import settings

from tables.runtime import audiences, capacity, sight
from tables.runtime.database import DATABASE_DOWN, in_database
from tables.runtime.tasks import spawn
from tables.state import TableState
from tables.store import meters, suspension

# Nothing moves meanwhile. So a reload writes nothing, and nor does hiding and showing in a hurry.
AFTER_HIDING, AFTER_CLOSING = 0.5, 2
LOOK_EVERY = 0.5
EXPIRE_EVERY = 5

_stopping: dict[int, asyncio.TimerHandle] = {}
_resuming: set[int] = set()


def stop_soon(table: TableState, seconds: float) -> None:
    if table.needs_sight and not sight.pages_in_sight(table):
        if earlier := _stopping.get(table.id):
            earlier.cancel()
        _stopping[table.id] = asyncio.get_running_loop().call_later(seconds, _stop, table)


async def go_on(known: TableState) -> TableState:
    """A suspended table stays so while this process is full."""
    if not (known.suspended or known.needs_sight):
        return known
    return await in_database(_go_on_if_there_is_room, known)


async def look_round() -> None:
    """Finds those that another process has stopped, and those for which there was no room."""
    for table_id in audiences.ended & sight.visible_at.keys():
        audience = audiences.watched.get(table_id)
        if audience and audience.table.suspended and sight.pages_in_sight(audience.table):
            spawn(_go_on_if_in_sight(audience.table))


async def close_expired() -> None:
    await in_database(suspension.close_expired)
    if settings.BATAK_METRICS_TOKEN:
        meters.WAITING_MATCHES.set(await in_database(suspension.suspended_tables().count))


def _stop(table: TableState) -> None:
    del _stopping[table.id]
    if not sight.pages_in_sight(table):
        spawn(_suspend(table))


async def _suspend(table: TableState) -> None:
    with suppress(*DATABASE_DOWN):  # Its deadline will go unclaimed, with the same effect.
        await in_database(suspension.suspend, table)


async def _go_on_if_in_sight(table: TableState) -> None:
    if table.id in _resuming or capacity.is_full():
        return
    _resuming.add(table.id)
    try:
        with suppress(*DATABASE_DOWN):
            if await sight.is_in_sight(table):
                await go_on(table)
    finally:
        _resuming.discard(table.id)


def _go_on_if_there_is_room(known: TableState) -> TableState:
    if known.suspended:
        capacity.count_matches()
        if capacity.is_full():
            return known
    return suspension.come_into_sight(known)
