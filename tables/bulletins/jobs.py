"""Keeping this process's copy of the notice, and its open pages, up to date."""

from contextlib import suppress
from weakref import WeakKeyDictionary

from django.conf import settings

from tables.bulletins import showing
from tables.runtime.database import DATABASE_DOWN, in_database
from tables.runtime.sockets import PageSocket, open_sockets
from tables.runtime.tasks import schedule

LOOK_EVERY = 1

# Only the sockets that show one.
_shown: WeakKeyDictionary[PageSocket, str] = WeakKeyDictionary()


async def deliver() -> None:
    with suppress(*DATABASE_DOWN):
        await in_database(showing.refresh)
    latest = {code: showing.html_in(code, pushed=True) for code, _name in settings.LANGUAGES}
    if not (_shown or any(latest.values())):
        return
    for socket in [each for each in open_sockets if _shown.get(each, "") != latest[each.language]]:
        if html := latest[socket.language]:
            _shown[socket] = html
        else:
            del _shown[socket]
        await socket.push(f'<div id="bulletin" hx-swap-oob="innerMorph">{html}</div>')


schedule(deliver, LOOK_EVERY)
