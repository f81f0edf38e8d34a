"""The socket of someone waiting for quick play, and the matchmaker's tick."""

from tables.board.frames import swap
from tables.quick_play import services
from tables.quick_play.fragments import standing_html
from tables.runtime.database import in_database
from tables.runtime.sockets import PageSocket
from tables.runtime.tasks import schedule

MATCH_EVERY = 0.5

_waiting: set["QueueConsumer"] = set()


class QueueConsumer(PageSocket):
    shown = ""

    async def opened(self) -> None:
        await self.accept()
        _waiting.add(self)
        await _show_standings([self])

    def closed(self) -> None:
        _waiting.discard(self)


async def match() -> None:
    await in_database(services.seat_those_ready)
    if _waiting:
        await _show_standings(list(_waiting))


async def _show_standings(sockets: list[QueueConsumer]) -> None:
    standings = await in_database(services.keep_places, {each.player_id or 0 for each in sockets})
    for socket in sockets:
        html = standing_html(standings.get(socket.player_id or 0), socket.language)
        if html != socket.shown:
            socket.shown = html
            await socket.push(swap("standing", html))


schedule(match, MATCH_EVERY)
