"""Answering a page that asks for a hint."""

import asyncio

from tables.hints import services
from tables.hints.fragments import hint_frame
from tables.perspective import Perspective
from tables.runtime import tasks, thinking
from tables.runtime.audiences import Audience
from tables.runtime.messages import Message
from tables.runtime.table_socket import TableConsumer, register_message
from tables.state import TableState


async def _ask(socket: TableConsumer, audience: Audience, _message: Message) -> None:
    table = audience.table
    view = await asyncio.to_thread(services.ask, table, socket.player_id)
    # The player may move without waiting for it.
    tasks.spawn(_answer(socket, table, view))


async def _answer(socket: TableConsumer, asked_at: TableState, view: Perspective) -> None:
    # Seeded by what is public, so that asking again gives the same answer and reveals nothing.
    move = await thinking.best_move(view, f"{asked_at.code}:{asked_at.turn}")
    if socket.audience and socket.audience.table.turn == asked_at.turn:
        await socket.push(hint_frame(view, move, asked_at.turn, socket.language))


register_message("hint", {}, handler=_ask)
