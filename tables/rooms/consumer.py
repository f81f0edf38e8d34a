"""A room page's socket. One look at the database serves every room in this process."""

import time
from contextlib import suppress
from typing import Any

from django.urls import reverse
from django.utils.html import format_html

from accounts.limits import LimitError
from tables.board.frames import swap
from tables.rooms.fragments import now_html, score_html
from tables.rooms.models import Room
from tables.rooms.queries.glances import Glance, glances
from tables.rooms.queries.sockets import at_room_tables, on_room_pages
from tables.rooms.services import membership
from tables.runtime.audiences import Viewer
from tables.runtime.database import in_database
from tables.runtime.messages import read_message
from tables.runtime.sockets import PageSocket
from tables.runtime.tasks import schedule
from tables.steps.refusals import RefusedError

REFRESH_EVERY = 1
NOTE_EVERY = 3
# So that a page that stays open learns that its evening has ended.
RESCORE_EVERY = 600


class RoomConsumer(PageSocket):
    code = ""
    is_member = False
    in_sight = True
    shown: Glance | None = None
    scored: object = None

    async def opened(self) -> None:
        scope: Any = self.scope
        self.code = scope["url_route"]["kwargs"]["code"].lower()
        room_id = await in_database(_enter, self.code, self.player_id)
        await self.accept()
        if room_id is None:
            await self.lead_to(reverse("room", args=[self.code]))
        else:
            on_room_pages[self] = room_id
            await self.show(room_id, (await in_database(glances, [room_id])).get(room_id), {})

    def closed(self) -> None:
        on_room_pages.pop(self, None)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        with suppress(RefusedError):
            if (message := read_message(text_data)).type == "sight":
                [self.in_sight] = message.arguments

    async def show(self, room_id: int, room: Glance | None, scores: dict[object, str]) -> None:
        """`scores` keeps what has been rendered in this round, for the next viewer."""
        was_member, self.is_member = self.is_member, bool(room and room.has_member(self.player_id))
        if room is None or room.code != self.code or was_member > self.is_member:
            # Only a member follows a replaced link.
            await self.lead_to(
                reverse("room", args=[room.code]) if room and self.is_member else "/"
            )
            return
        frame, people = "", [each[:3] for each in room.members]
        if room != self.shown:
            self.shown, frame = (
                room,
                swap("room-now", now_html(room, self.player_id, self.language)),
            )
        basis = (room.table_id, room.table is None, people, time.time() // RESCORE_EVERY)
        if basis != self.scored:
            if (key := (room_id, self.language)) not in scores:
                scores[key] = await in_database(score_html, *key)
            self.scored, frame = basis, frame + swap("room-score", scores[key])
        if frame:
            await self.push(frame)

    async def lead_to(self, address: str) -> None:
        self.closed()
        await self.push(swap("room-now", format_html('<a href="{}" data-go></a>', address)))


def _enter(code: str, player_id: int | None) -> int | None:
    """Opening the link is joining. Someone who finds the room full may still look."""
    room_id = Room.objects.filter(code=code).values_list("pk", flat=True).first()
    if room_id and player_id:
        try:
            with suppress(LimitError):
                membership.join(room_id, player_id)
        except RefusedError:
            return None
        membership.note_here((), {(room_id, player_id)})
    return room_id


async def refresh() -> None:
    if pages := dict(on_room_pages):
        latest = await in_database(glances, set(pages.values()))
        scores: dict[object, str] = {}
        for page, room_id in pages.items():
            # One that is still opening will be shown something newer.
            if isinstance(page, RoomConsumer) and page.shown and page in on_room_pages:
                await page.show(room_id, latest.get(room_id), scores)


async def note_who_is_here() -> None:
    """A forgotten tab is here, but is not waiting for a seat."""
    sockets: list[tuple[Viewer | PageSocket, int]] = [*at_room_tables(), *on_room_pages.items()]
    present = {(room_id, each.player_id) for each, room_id in sockets if each.player_id}
    idle = {
        (room_id, each.player_id)
        for each, room_id in sockets
        if each.player_id and isinstance(each, RoomConsumer) and each.in_sight
    }
    if present:
        await in_database(membership.note_here, present - idle, idle)


schedule(refresh, REFRESH_EVERY)
schedule(note_who_is_here, NOTE_EVERY)
