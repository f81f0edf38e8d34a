"""Taking a phrase from one socket, and passing it on to everyone at the table."""

import asyncio
from functools import partial

from tables.perspective import table_view
from tables.runtime.audiences import Viewer, watched
from tables.runtime.events import listens_for
from tables.runtime.table_socket import register_message, serve
from tables.state import TableState
from tables.steps.conduct import is_hushed
from tables.talk import services
from tables.talk.fragments import talk_frame
from tables.talk.phrases import Phrase

# Talk stores nothing but may wait on Redis, so no move is to queue behind it.
register_message(
    "say", {"phrase": Phrase}, services.say, handler=partial(serve, run=asyncio.to_thread)
)


@listens_for("said")
async def _pass_on(table_id: int, seat: int, phrase: str) -> None:
    # The speaker's process may not have heard yet that the next deal has begun.
    if (audience := watched.get(table_id)) and not is_hushed(audience.table):
        for viewer in tuple(audience.viewers):
            await tell(viewer, audience.table, seat, Phrase(phrase))


async def tell(viewer: Viewer, table: TableState, seat: int, phrase: Phrase) -> None:
    view = table_view(table, table.seat_of(viewer.player_id))
    await viewer.push(talk_frame(view, seat, phrase, viewer.language))
