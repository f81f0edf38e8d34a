"""Telling players that the database is not answering, which no reply can do while it waits."""

import time

from tables.board.notices import notice_frame
from tables.runtime.sockets import open_sockets
from tables.runtime.table_socket import TableConsumer
from tables.steps.refusals import Refusal, RefusedError

TELL_EVERY = 1
TELL_AFTER = 3


async def tell_players(seconds_since_sweep: float) -> None:
    """Everyone, if the sweeper is held up, and otherwise those whose own message is."""
    long_ago = time.monotonic() - TELL_AFTER
    frames: dict[str, str] = {}
    for socket in [each for each in open_sockets if isinstance(each, TableConsumer)]:
        live = socket.audience and socket.audience.table.deadline is not None
        waits = socket.waiting_since is not None and socket.waiting_since < long_ago
        if waits or (live and seconds_since_sweep > TELL_AFTER):
            if (language := socket.language) not in frames:
                frames[language] = notice_frame(RefusedError(Refusal.UNAVAILABLE), language)
            await socket.push(frames[language])
