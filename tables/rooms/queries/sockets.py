"""The sockets of this process that are in a room: on its own page, or at one of its tables."""

from collections.abc import Iterator

from tables.runtime.audiences import Viewer, watched
from tables.runtime.sockets import PageSocket

# The room's id, for each socket of a room's own page.
on_room_pages: dict[PageSocket, int] = {}


def at_room_tables() -> Iterator[tuple[Viewer, int]]:
    for audience in watched.values():
        if room_id := audience.table.room_id:
            yield from ((viewer, room_id) for viewer in audience.viewers)
