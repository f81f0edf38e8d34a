"""Which of this process's pages are in their player's sight.

A frozen phone says nothing, so a page is asked before a deadline may cost its player anything.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable

from tables.state import TableState

QUESTION = '{"ask":"sight"}'
# Less than `steps.suspension.UNCLAIMED_AFTER`, so that a slow answer still counts.
ANSWER_WITHIN = 2
# Except before a timeout, a page that has spoken this lately is not asked.
TRUSTED_FOR = 1


class Sight:
    """Of one socket. One that never reports is in sight for as long as it is connected."""

    def __init__(
        self, table_id: int, player_id: int, push: Callable[[str], Awaitable[None]], reports: bool
    ) -> None:
        self.table_id, self.player_id, self._push = table_id, player_id, push
        self.reports = reports
        self.heard_at = time.monotonic()
        self._answer: asyncio.Future[bool] | None = None

    @property
    def visible(self) -> bool:
        return self in visible_at.get(self.table_id, ())

    def note(self, visible: bool) -> None:
        pages = visible_at.setdefault(self.table_id, set())
        (pages.add if visible else pages.discard)(self)
        if not pages:
            del visible_at[self.table_id]
        if answer := self._answer:
            self._answer = None
            answer.set_result(visible)

    async def ask(self) -> bool:
        """A page that does not answer is out of sight until it says otherwise."""
        if (answer := self._answer) is None:
            if not self.visible:
                return False
            answer = self._answer = asyncio.get_running_loop().create_future()
            await self._push(QUESTION)
        await asyncio.wait([answer], timeout=ANSWER_WITHIN)
        if not answer.done():
            self.note(False)
        return answer.result()


# By the table's id.
visible_at: dict[int, set[Sight]] = {}


def pages_in_sight(table: TableState) -> list[Sight]:
    """A spectator's page does not count."""
    pages = visible_at.get(table.id, ())
    return [page for page in pages if table.seat_of(page.player_id) is not None]


async def is_in_sight(table: TableState) -> bool:
    """Surely enough to take the step that is due."""
    pages, seat = pages_in_sight(table), table.chooser
    if seat is not None and not table.on_break and seat not in table.people():
        return bool(pages)  # A bot's own move costs the player nothing.
    lately = time.monotonic() - (0 if table.waits_for_person else TRUSTED_FOR)
    if any(not page.reports or page.heard_at > lately for page in pages):
        return True
    for answer in asyncio.as_completed([page.ask() for page in pages]):
        if await answer:
            return True
    return False
