"""One viewer's socket at a table."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeAlias
from urllib.parse import parse_qs

from tables.board.frames import Screen
from tables.board.notices import notice_frame
from tables.board.scene import Scene
from tables.rules.errors import IllegalMoveError
from tables.runtime import audiences, suspension, tasks
from tables.runtime.audiences import Audience
from tables.runtime.database import DATABASE_DOWN, in_database
from tables.runtime.messages import Message, Readers, describe, read_message, read_switch
from tables.runtime.sight import Sight
from tables.runtime.sockets import PageSocket
from tables.state import Stage, TableState
from tables.steps.pace import Moment
from tables.steps.refusals import Refusal, RefusedError
from tables.store import play, waiting
from tables.store.clock import this_moment
from tables.store.onlookers import may_look

Service: TypeAlias = Callable[..., TableState]
Handler: TypeAlias = Callable[["TableConsumer", Audience, Message], Awaitable[None]]

SERVICES: dict[str, Service] = {}
_handlers: dict[str, Handler] = {}
# By the monotonic clock, for each socket whose message waits for the database.
waiting_since: dict["TableConsumer", float] = {}


async def serve(
    socket: "TableConsumer", audience: Audience, message: Message, run: Any = in_database
) -> None:
    """Call the message's service with the table, the player's id and the message's fields."""
    waiting_since[socket] = time.monotonic()
    await run(SERVICES[message.type], audience.table, socket.player_id, *message.arguments)


def register_message(
    type: str,
    fields: Readers,
    service: Service | None = None,
    *,
    handler: Handler = serve,
    extras: Readers | None = None,
) -> None:
    """Register a type of message. `extras` are further fields, passed on only if they were sent."""
    if type in _handlers:
        raise ValueError(f"There is already a message called {type!r}.")
    describe(type, fields, extras or {})
    _handlers[type] = handler
    if service:
        SERVICES[type] = service


class TableConsumer(PageSocket):
    audience: Audience | None = None
    # Only with a player.
    sight: Sight | None = None

    async def opened(self) -> None:
        scope: Any = self.scope
        table = await audiences.tables.find(scope["url_route"]["kwargs"]["code"].lower())
        if table is None or not await self._may_look(table):
            await self.close()
            return
        reported = parse_qs(scope["query_string"].decode("latin-1")).get("visible")
        visible, seated = reported != ["false"], table.seat_of(self.player_id) is not None
        if self.player_id and seated:
            if visible:
                table = await suspension.go_on(table)
            if table.stage is Stage.SHUFFLING:
                table = await in_database(play.arrive, table, self.player_id)
            elif table.stage is Stage.SEATING:
                await in_database(waiting.note_here, {table.id: [self.player_id]})
        self.screen = Screen()
        await self.accept()
        self.audience = audiences.enter(self, table)
        if self.player_id:
            self.sight = Sight(table.id, self.player_id, self.push, reports=bool(reported))
            self.sight.note(visible)
            if seated and visible:
                self.audience.timer.set_for(self.audience.table)  # It may have rung unheard.
        # At the same version, the one just read also has the viewer's selection.
        selecting = table.version == self.audience.table.version and self._is_choosing(table)
        await self.show(Scene(table) if selecting else self.audience.scene())
        if seated and visible and table.suspended:
            await self.push(notice_frame(RefusedError(Refusal.NO_ROOM), self.language))

    async def _may_look(self, table: TableState) -> bool:
        # Most tables spare the database's thread the trip.
        return not table.policy.shared_cards or await in_database(may_look, table, self.player_id)

    def closed(self) -> None:
        audience, self.audience = self.audience, None
        if audience is None:
            return
        audiences.leave(self, audience)
        table, player_id = audience.table, self.player_id
        self._go_out_of_sight(table, suspension.AFTER_CLOSING)
        # It refers back to this socket, whose whole view would wait for a full collection.
        self.sight = None
        if player_id is None or table.stage is not Stage.SEATING:
            return
        if table.seat_of(player_id) is not None and player_id not in audience.seated_viewers():
            tasks.spawn(_note_closed(table, player_id))

    async def report_sight(self, audience: Audience, message: Message) -> None:
        if (sight := self.sight) is None:
            return
        sight.reports, (visible,) = True, message.arguments
        if not visible:
            self._go_out_of_sight(audience.table, suspension.AFTER_HIDING)
        elif sight.visible:
            sight.note(True)
        else:
            try:
                # First, or a timer could meet a deadline that passed while the page was hidden.
                await self._go_on(audience)
            finally:
                if self.audience:
                    sight.note(True)
                    audience.timer.set_for(audience.table)

    async def _go_on(self, audience: Audience) -> None:
        if audience.table.seat_of(self.player_id) is not None:
            audiences.deliver(table := await suspension.go_on(audience.table))
            if table.suspended:
                raise RefusedError(Refusal.NO_ROOM)

    def _go_out_of_sight(self, table: TableState, seconds: float) -> None:
        if self.sight and self.sight.visible:
            self.sight.note(False)
            if table.seat_of(self.player_id) is not None:
                suspension.stop_soon(table, seconds)

    def _is_choosing(self, table: TableState) -> bool:
        return table.chooser is not None and table.seat_of(self.player_id) == table.chooser

    async def show(self, scene: Scene, moment: Moment | None = None) -> None:
        if scene.version > self.screen.version:
            fragments = scene.fragments(self.player_id, self.language, moment or this_moment())
            await self.push(self.screen.frame(scene.version, fragments))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (audience := self.audience) is None:
            return
        try:
            message = read_message(text_data, audience.table.ruleset.seats)
            if self.sight is None:
                raise RefusedError(Refusal.WATCHING)  # Without a trip to the database.
            self.sight.heard_at = time.monotonic()
            if audience.table.suspended and message.type != "sight":
                await self._go_on(audience)
            await _handlers[message.type](self, audience, message)
        except (RefusedError, IllegalMoveError) as error:
            await self._refuse(audience, error)
        except DATABASE_DOWN:
            await self._refuse(audience, RefusedError(Refusal.UNAVAILABLE))
        finally:
            waiting_since.pop(self, None)

    def turn(self) -> int:
        return self.audience.table.turn if self.audience else 0

    async def flooded(self) -> None:
        await self.push(notice_frame(RefusedError(Refusal.TOO_FAST), self.language))
        await super().flooded()

    async def _refuse(self, audience: Audience, error: RefusedError | IllegalMoveError) -> None:
        """Give the reason with the whole view, which undoes whatever the page had assumed."""
        if self.allowance.is_low or audience.table.seat_of(self.player_id) is None:
            # A flood is not worth rendering for, and a spectator's page assumes nothing.
            await self.push(notice_frame(error, self.language))
            return
        scene, self.screen = audience.scene(), Screen()
        fragments = scene.fragments(self.player_id, self.language, this_moment())
        await self.push(
            self.screen.frame(scene.version, fragments) + notice_frame(error, self.language)
        )


register_message("sight", {"visible": read_switch}, handler=TableConsumer.report_sight)


async def _note_closed(table: TableState, player_id: int) -> None:
    with suppress(*DATABASE_DOWN):
        await in_database(waiting.note_closed, table, player_id)
