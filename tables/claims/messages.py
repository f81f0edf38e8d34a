"""Taking a page's claim of the remaining tricks."""

import asyncio

from tables.rules.notation import Move
from tables.runtime.audiences import Audience
from tables.runtime.messages import Message, read_count
from tables.runtime.table_socket import TableConsumer, register_message, serve
from tables.state import TableState
from tables.steps import claims
from tables.store.clock import this_moment
from tables.store.writes import change


async def _verify(socket: TableConsumer, audience: Audience, message: Message) -> None:
    # Not on the database's thread, for which every other table waits.
    (version,) = message.arguments
    moves = await asyncio.to_thread(claims.verify, audience.table, socket.player_id, version)
    await serve(socket, audience, message._replace(arguments=(version, moves)))


def _store(known: TableState, player_id: int, version: int, moves: tuple[Move, ...]) -> TableState:
    return change(
        known, lambda table: claims.claim(table, player_id, version, moves, this_moment())
    )


register_message("claim", {"version": read_count}, _store, handler=_verify)
