"""Answering a page that asks for a hint."""

import asyncio

from tables.hints import services
from tables.hints.fragments import hint_frame
from tables.perspective import Perspective
from tables.rules.notation import Move
from tables.rules.ruleset import Phase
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
    move, *others = await _best_moves(view, f"{asked_at.code}:{asked_at.turn}")
    if socket.audience and socket.audience.table.turn == asked_at.turn:
        await socket.push(hint_frame(view, move, asked_at.turn, socket.language, (*others,)))


async def _best_moves(view: Perspective, seed: str) -> list[Move]:
    """One move, or all the cards still to be buried, since a player confirms those together."""
    move, count = await thinking.best_move(view, seed), view.buried_count + 1
    if view.phase is not Phase.BURY or count == view.ruleset.kitty_size:
        return [move]
    kept = tuple(card for card in view.hand if card != move)
    after = view._replace(hand=kept, legal=kept, buried=(*view.buried, move), buried_count=count)
    return [move, *await _best_moves(after, seed)]


register_message("hint", {}, handler=_ask)
