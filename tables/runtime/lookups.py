"""Reads that many sockets make at once, as after a restart.

Those who ask for the same thing share a read, and only so many reads stand before any move.
"""

import asyncio
from collections.abc import Callable
from itertools import islice
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from tables.runtime.database import in_database
from tables.runtime.tasks import spawn

Found = TypeVar("Found")

MOST_AT_ONCE = 100


class Lookup(Generic[Found]):
    """Each answer is from a read that began after it was asked for."""

    def __init__(self, read: Callable[[str], Found | None]) -> None:
        self._read = read
        self._asked: WeakKeyDictionary[
            asyncio.AbstractEventLoop, dict[str, asyncio.Future[Found | None]]
        ] = WeakKeyDictionary()

    async def find(self, key: str) -> Found | None:
        loop = asyncio.get_running_loop()
        if loop not in self._asked:
            self._asked[loop] = {}
            spawn(self._answer(loop))
        # Others may be waiting for the same answer.
        return await asyncio.shield(self._asked[loop].setdefault(key, loop.create_future()))

    async def _answer(self, loop: asyncio.AbstractEventLoop) -> None:
        asked = self._asked[loop]
        try:
            while asked:
                waiting = {key: asked.pop(key) for key in list(islice(asked, MOST_AT_ONCE))}
                try:
                    found = await in_database(self._read_all, list(waiting))
                except Exception as error:
                    for future in waiting.values():
                        future.set_exception(error)
                else:
                    for future, answer in zip(waiting.values(), found, strict=True):
                        future.set_result(answer)
        finally:
            del self._asked[loop]

    def _read_all(self, keys: list[str]) -> list[Found | None]:
        return [self._read(key) for key in keys]
