"""The timer that meets a watched table's deadline on time."""

import asyncio
import contextlib
import time

from tables.runtime import experts, sight
from tables.runtime.database import DATABASE_DOWN, in_database
from tables.runtime.tasks import spawn
from tables.state import TableState
from tables.steps.suspension import UNCLAIMED_AFTER
from tables.store import play, suspension

# The loop's clock and the wall clock drift apart a little; waking early would waste a turn.
_MARGIN = 0.002


def seconds_until(moment: float) -> float:
    remaining = moment - time.time()
    return remaining + _MARGIN if remaining > 0 else 0


async def meet_deadline(table: TableState, after_seconds: float = 0) -> TableState:
    if table.needs_sight and table.deadline is not None and not await sight.is_in_sight(table):
        # It may be in sight of another process, which gets this long to show it.
        left = seconds_until(table.deadline + UNCLAIMED_AFTER)
        await asyncio.sleep(min(left, after_seconds + UNCLAIMED_AFTER))
        return await in_database(suspension.suspend_if_unclaimed, table)
    coming = experts.think_ahead(table)
    if after_seconds:
        await asyncio.sleep(after_seconds)
    return await in_database(play.meet_deadline, table, await coming if coming else None)


class Timer:
    """Waits for one deadline at a time. What it misses, the sweeper takes."""

    def __init__(self) -> None:
        self._waiting: asyncio.TimerHandle | None = None
        self._coming: asyncio.Task[play.Decision] | None = None

    def set_for(self, table: TableState) -> None:
        self.cancel()
        self._coming = experts.think_ahead(table)
        if table.deadline is not None:
            self._waiting = asyncio.get_running_loop().call_later(
                seconds_until(table.deadline), lambda: spawn(self._ring(table))
            )

    def cancel(self) -> None:
        if self._waiting:
            self._waiting.cancel()
            self._waiting = None

    @staticmethod
    async def _ring(table: TableState) -> None:
        with contextlib.suppress(*DATABASE_DOWN):
            await meet_deadline(table)
