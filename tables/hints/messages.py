"""Answering a page that asks for a hint."""

import asyncio
from contextlib import suppress

from tables.board.pieces import pieces_in
from tables.bots.reasons import Advice
from tables.bots.reasons.advisers import expert_advice, steady_advice
from tables.hints import services
from tables.hints.fragments import advice_frame
from tables.perspective import Perspective
from tables.runtime import tasks, thinking
from tables.runtime.audiences import Audience
from tables.runtime.messages import Message
from tables.runtime.table_socket import TableConsumer, register_message
from tables.state import TableState

# In seconds. The player's clock runs meanwhile.
PATIENCE = 1


async def _ask(socket: TableConsumer, audience: Audience, _message: Message) -> None:
    table = audience.table
    view = await asyncio.to_thread(services.ask, table, socket.player_id)
    # The player may move without waiting for it.
    tasks.spawn(_answer(socket, table, view))


async def _answer(socket: TableConsumer, asked_at: TableState, view: Perspective) -> None:
    # Seeded by what is public, so that asking again gives the same answer and reveals nothing.
    advice = await _advice(view, f"{asked_at.code}:{asked_at.turn}")
    if socket.audience and socket.audience.table.turn == asked_at.turn:
        name = pieces_in(socket.language).plain_name
        names = [name(seat, occupant) for seat, occupant in enumerate(asked_at.seats)]
        await socket.push(advice_frame(advice, names, asked_at.turn, socket.language))


async def _advice(view: Perspective, seed: str) -> Advice:
    """Expert's, unless there is no choice or no worker has the time."""
    if len(view.legal) > 1:
        with suppress(TimeoutError, thinking.ThinkingUnavailableError):
            async with asyncio.timeout(PATIENCE):
                return await thinking.in_background(expert_advice, view, seed)
    return await asyncio.to_thread(steady_advice, view)


register_message("hint", {}, handler=_ask)
