"""The home page's socket. One look at the database serves every viewer in this process."""

from tables.board.frames import swap
from tables.lobby.fragments import lobby_html
from tables.lobby.queries import Lobby, lobby
from tables.runtime.database import in_database
from tables.runtime.sockets import PageSocket
from tables.runtime.tasks import schedule

REFRESH_EVERY = 1

_viewers: set["LobbyConsumer"] = set()


class LobbyConsumer(PageSocket):
    shown: Lobby | None = None

    async def opened(self) -> None:
        self.shown = await in_database(lobby)
        await self.accept()
        _viewers.add(self)
        await self.push(_frame(self.shown, self.language))

    def closed(self) -> None:
        _viewers.discard(self)


async def refresh() -> None:
    if not _viewers:
        return
    latest = await in_database(lobby)
    frames: dict[str, str] = {}
    for viewer in [each for each in _viewers if each.shown != latest]:
        if viewer.language not in frames:
            frames[viewer.language] = _frame(latest, viewer.language)
        viewer.shown = latest
        await viewer.push(frames[viewer.language])


def _frame(shown: Lobby, language: str) -> str:
    return swap("lobby", lobby_html(shown, language))


schedule(refresh, REFRESH_EVERY)
