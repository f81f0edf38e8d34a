"""One viewer's socket at a table."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tables.board.frames import Screen
from tables.board.notices import notice_frame
from tables.board.scene import Scene
from tables.hints import services as hints
from tables.hints.fragments import hint_frame
from tables.perspective import Perspective, table_view
from tables.rules.errors import IllegalMoveError
from tables.runtime import audiences, tasks, thinking
from tables.runtime.database import DATABASE_DOWN, in_database
from tables.runtime.messages import Message, read_message
from tables.runtime.sockets import PageSocket
from tables.runtime.timer import seconds_until
from tables.state import Stage, TableState
from tables.steps.refusals import Refusal, RefusedError
from tables.store import live, meters, play, seating, waiting
from tables.store.clock import this_moment
from tables.talk import services as talk
from tables.talk.fragments import talk_frame
from tables.talk.phrases import Phrase

SERVICES: dict[str, Callable[..., TableState]] = {
    "move": play.move,
    "select": play.select,
    "nonce": play.give_nonce,
    "next": play.ask_for_next_deal,
    "back": play.come_back,
    "speed": play.set_speed,
    "pause": play.take_break,
    "resume": play.resume,
    "start": seating.start,
    "bot": seating.add_bot,
    "free": seating.free_seat,
    "readmit": seating.readmit,
    "say": talk.say,
}


class TableConsumer(PageSocket):
    room: audiences.Room | None = None
    # By the monotonic clock, while a message of this socket waits for the database.
    waiting_since: float | None = None

    async def opened(self) -> None:
        scope: Any = self.scope
        table = await in_database(live.load_by_code, scope["url_route"]["kwargs"]["code"])
        if table is None:
            await self.close()
            return
        if self.player_id and table.seat_of(self.player_id) is not None:
            if table.stage is Stage.SHUFFLING:
                table = await in_database(play.arrive, table, self.player_id)
            elif table.stage is Stage.SEATING:
                await in_database(waiting.note_here, {table.id: [self.player_id]})
        self.screen = Screen()
        await self.accept()
        self.room = audiences.enter(self, table)
        # At the same version, the one just read also has the viewer's selection.
        selecting = table.version == self.room.table.version and self._is_choosing(table)
        await self.show(Scene(table) if selecting else self.room.scene())

    def closed(self) -> None:
        if room := self.room:
            audiences.depart(self, room)
            self.room = None
            seated = self.player_id and room.table.seat_of(self.player_id) is not None
            gathering = room.table.stage is Stage.SEATING
            if (
                self.player_id
                and seated
                and gathering
                and self.player_id not in room.seated_viewers()
            ):
                tasks.spawn(_note_closed(room.table, self.player_id))

    def _is_choosing(self, table: TableState) -> bool:
        return table.chooser is not None and table.seat_of(self.player_id) == table.chooser

    async def show(self, scene: Scene) -> None:
        if scene.version > self.screen.version:
            fragments = scene.fragments(self.player_id, self.language, this_moment())
            await self.push(self.screen.frame(scene.version, fragments))

    async def hear(self, table: TableState, seat: int, phrase: Phrase) -> None:
        view = table_view(table, table.seat_of(self.player_id))
        await self.push(talk_frame(view, seat, phrase, self.language))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room is None:
            return
        try:
            await self._act(self.room, read_message(text_data))
        except (RefusedError, IllegalMoveError) as error:
            await self._refuse(self.room, error)
        except DATABASE_DOWN:
            await self._refuse(self.room, RefusedError(Refusal.UNAVAILABLE))
        finally:
            self.waiting_since = None

    def turn(self) -> int:
        return self.room.table.turn if self.room else 0

    async def flooded(self) -> None:
        await self.push(notice_frame(RefusedError(Refusal.TOO_FAST), self.language))
        await super().flooded()

    async def _act(self, room: audiences.Room, message: Message) -> None:
        if self.player_id is None:
            raise RefusedError(Refusal.WATCHING)  # Without a trip to the database.
        if message.type == "hint":
            table = room.table
            view = await asyncio.to_thread(hints.ask, table, self.player_id)
            # The player may move without waiting for it.
            tasks.spawn(self._hint(room, table, view))
            return
        if message.type == "move" and (pause := seconds_until(room.table.opens_at)):
            # An early lead waits, so that everyone sees the finished trick.
            await asyncio.sleep(min(pause, this_moment().pace.trick_pause))
        began, self.waiting_since = time.perf_counter(), time.monotonic()
        # Talk stores nothing but may wait on Redis, so no move is to queue behind it.
        run: Any = asyncio.to_thread if message.type == "say" else in_database
        await run(SERVICES[message.type], room.table, self.player_id, *message.arguments)
        if message.type == "move":
            self.allowance.note_move()
            meters.MOVE_SECONDS.observe(time.perf_counter() - began)

    async def _hint(self, room: audiences.Room, asked_at: TableState, view: Perspective) -> None:
        # Seeded by what is public, so that asking again gives the same answer and reveals nothing.
        move = await thinking.best_move(view, f"{asked_at.code}:{asked_at.turn}")
        if self.room is room and room.table.turn == asked_at.turn:
            await self.push(hint_frame(view, move, asked_at.turn, self.language))

    async def _refuse(self, room: audiences.Room, error: RefusedError | IllegalMoveError) -> None:
        """Give the reason with the whole view, which undoes whatever the page had assumed."""
        if self.allowance.is_low or room.table.seat_of(self.player_id) is None:
            # A flood is not worth rendering for, and a spectator's page assumes nothing.
            await self.push(notice_frame(error, self.language))
            return
        scene, self.screen = room.scene(), Screen()
        fragments = scene.fragments(self.player_id, self.language, this_moment())
        await self.push(
            self.screen.frame(scene.version, fragments) + notice_frame(error, self.language)
        )


async def _note_closed(table: TableState, player_id: int) -> None:
    with suppress(*DATABASE_DOWN):
        await in_database(waiting.note_closed, table, player_id)
