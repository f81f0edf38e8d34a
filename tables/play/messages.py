"""What a player's page sends in order to gather a table and play at it."""

import asyncio
import time

from tables.rules.notation import Move, read_move
from tables.runtime.audiences import Audience
from tables.runtime.messages import Message, read_count, read_level, read_nonce, read_switch
from tables.runtime.table_socket import TableConsumer, register_message, serve
from tables.runtime.timer import seconds_until
from tables.store import meters, play, seating
from tables.store.clock import this_moment


async def _move(socket: TableConsumer, audience: Audience, message: Message) -> None:
    if pause := seconds_until(audience.table.opens_at):
        # An early lead waits, so that everyone sees the finished trick or the kitty.
        await asyncio.sleep(min(pause, this_moment().pace.longest_pause(audience.table.ruleset)))
    began = time.perf_counter()
    await serve(socket, audience, message)
    socket.allowance.note_move()
    meters.MOVE_SECONDS.observe(time.perf_counter() - began)


def _read_cards(value: object) -> list[Move]:
    if not isinstance(value, list) or not value:
        raise ValueError("not a list of cards")
    return [read_move(card) for card in value]


register_message(
    "move",
    {"move": read_move, "version": read_count},
    play.move,
    handler=_move,
    extras={"forced": read_switch},
)
register_message("select", {"move": read_move, "version": read_count}, play.select)
register_message("bury", {"cards": _read_cards, "version": read_count}, play.bury, handler=_move)
register_message("unbury", {"move": read_move, "version": read_count}, play.unbury)
register_message("nonce", {"nonce": read_nonce}, play.give_nonce)
register_message("next", {}, play.ask_for_next_deal)
register_message("linger", {}, play.linger)
register_message("back", {}, play.come_back)
register_message("speed", {"fast": read_switch}, play.set_speed)
register_message("pause", {}, play.take_break)
register_message("resume", {}, play.resume)
register_message("start", {}, seating.start)
register_message("bot", {"seat": read_count, "level": read_level}, seating.add_bot)
# The player is whom the host meant, in case the seat has changed hands.
register_message("free", {"seat": read_count}, seating.free_seat, extras={"player": read_count})
register_message("swap", {"seat": read_count, "version": read_count}, seating.change_seat)
register_message("readmit", {}, seating.readmit)
