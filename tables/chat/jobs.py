"""Bringing each socket the lines of its place. The database has them, so none is ever lost."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from datetime import timedelta
from weakref import WeakKeyDictionary

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone, translation

from tables.chat import queries, services
from tables.rooms.queries.sockets import on_room_pages
from tables.runtime.audiences import Viewer, watched
from tables.runtime.database import DATABASE_DOWN, in_database
from tables.runtime.events import listens_for
from tables.runtime.sockets import PageSocket
from tables.runtime.tasks import schedule

LOOK_EVERY = 1
FORGET_EVERY = 60
# A table shows such a line in a bubble. Older ones are only in the log.
FRESH_FOR = timedelta(seconds=5)

_shown: WeakKeyDictionary[Viewer | PageSocket, tuple[int, int] | None] = WeakKeyDictionary()
# One look at a time, or an older one could follow a newer one onto a page.
_looking = asyncio.Lock()


async def deliver(only: str = "") -> None:
    """For every place that this process has a socket in, or `only` for one."""
    async with _looking:
        places = {key: each for key, each in _listeners().items() if only in ("", key)}
        marks = await in_database(queries.marks_of, places) if places else {}
        # Most places have no lines, and no page of theirs shows any.
        showing = {each for each, mark in _shown.items() if mark}
        for place, sockets in places.items():
            if place not in marks and showing.isdisjoint(sockets):
                continue
            if behind := [each for each in sockets if _shown.get(each) != marks.get(place)]:
                await _show(place, behind)
                _shown.update(dict.fromkeys(behind, marks.get(place)))


@listens_for("typed")
async def _hurry(place: str) -> None:
    # The next look brings it anyway.
    if not _looking.locked():
        with suppress(*DATABASE_DOWN):
            await deliver(place)


async def forget_old_lines() -> None:
    await in_database(services.forget_old_lines)


def _listeners() -> dict[str, list[Viewer | PageSocket]]:
    places: dict[str, list[Viewer | PageSocket]] = defaultdict(list)
    for audience in watched.values():
        if place := queries.chat_at_table(audience.table):
            places[place] += audience.viewers
    for page, room_id in on_room_pages.items() if settings.BATAK_CHAT else ():
        places[queries.place_of(room_id, None)].append(page)
    return places


async def _show(place: str, sockets: list[Viewer | PageSocket]) -> None:
    lines, company = await in_database(lambda: (queries.lines_in(place), queries.company_in(place)))
    frames: dict[str, str] = {}
    for socket in (each for each in sockets if each.player_id in company):
        if socket.language not in frames:
            with translation.override(socket.language):
                context = {"lines": lines, "fresh_since": timezone.now() - FRESH_FOR}
                frames[socket.language] = render_to_string("chat/feed.html", context)
        await socket.push(frames[socket.language])


schedule(deliver, LOOK_EVERY)
schedule(forget_old_lines, FORGET_EVERY)
