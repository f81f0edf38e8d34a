"""Telling players that the database is not answering, which no reply can do while it waits."""

import time

from tables.board.notices import notice_frame
from tables.runtime.audiences import Viewer, watched
from tables.runtime.table_socket import waiting_since
from tables.steps.refusals import Refusal, RefusedError

TELL_EVERY = 1
TELL_AFTER = 3


async def tell_players(seconds_since_sweep: float) -> None:
    """Everyone, if the sweeper is held up, and otherwise those whose own message is."""
    long_ago = time.monotonic() - TELL_AFTER
    held_up: set[Viewer] = {socket for socket, since in waiting_since.items() if since < long_ago}
    if seconds_since_sweep > TELL_AFTER:
        held_up.update(*(it.viewers for it in watched.values() if it.table.deadline is not None))
    frames: dict[str, str] = {}
    for socket in held_up:
        if (language := socket.language) not in frames:
            frames[language] = notice_frame(RefusedError(Refusal.UNAVAILABLE), language)
        await socket.push(frames[language])
