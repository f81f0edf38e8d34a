"""The sockets of this process, grouped by table.

An audience holds a table's latest version and its timer for as long as someone here is watching,
so each version is loaded once and its public parts are rendered once for each language.
"""

from collections import deque
from typing import Any, Protocol

from tables.board.scene import Scene
from tables.runtime.database import in_database
from tables.runtime.lookups import Lookup
from tables.runtime.tasks import call_on_loop, spawn
from tables.runtime.timer import Timer
from tables.state import TableState
from tables.steps.pace import Moment
from tables.store import live
from tables.store.clock import this_moment
from tables.store.writes import table_changed


class Viewer(Protocol):
    player_id: int | None
    language: str

    async def show(self, scene: Scene, moment: Moment | None = None) -> None: ...

    async def push(self, frame: str) -> None: ...


class Audience:
    def __init__(self, table: TableState) -> None:
        self.table = table
        self.viewers: set[Viewer] = set()
        self.timer = Timer()
        self.timer.set_for(table)
        self._unshown: deque[TableState] = deque()
        self._scene: Scene | None = None
        self._note_ending()

    def scene(self) -> Scene:
        """The latest version, which keeps what has been rendered of it for the next viewer."""
        if self._scene is None or self._scene.version != self.table.version:
            self._scene = Scene(self.table, self._scene)
        return self._scene

    def seated_viewers(self) -> set[int]:
        watching = {viewer.player_id for viewer in self.viewers if viewer.player_id}
        return {each for each in watching if self.table.seat_of(each) is not None}

    def update(self, table: TableState) -> None:
        """Show a version to everyone here, in order. An older one is ignored."""
        if table.version <= self.table.version:
            return
        self.table = table
        self.timer.set_for(table)
        self._note_ending()
        self._unshown.append(table)
        if len(self._unshown) == 1:
            spawn(self._show_all())

    def _note_ending(self) -> None:
        if self.table.deadline is None:
            ended.add(self.table.id)
        else:
            ended.discard(self.table.id)

    async def _show_all(self) -> None:
        while self._unshown:
            try:
                scene = self._scene = Scene(self._unshown[0], self._scene)
                moment = this_moment()
                for viewer in tuple(self.viewers):
                    await viewer.show(scene, moment)
            except Exception:
                self._unshown.clear()
                raise
            self._unshown.popleft()


# By the table's id.
watched: dict[int, Audience] = {}
# Those at which nothing is being played: they have ended, or are suspended.
ended: set[int] = set()


def known(table_id: int) -> TableState | None:
    return audience.table if (audience := watched.get(table_id)) else None


# By the table's code.
tables = Lookup(lambda code: live.load_by_code(code, known))


def enter(viewer: Viewer, table: TableState) -> Audience:
    if table.id not in watched:
        watched[table.id] = Audience(table)
    audience = watched[table.id]
    audience.update(table)
    audience.viewers.add(viewer)
    return audience


def leave(viewer: Viewer, audience: Audience) -> None:
    audience.viewers.discard(viewer)
    if not audience.viewers:
        audience.timer.cancel()
        del watched[audience.table.id]
        ended.discard(audience.table.id)


def deliver(table: TableState) -> None:
    if audience := watched.get(table.id):
        audience.update(table)


async def catch_up() -> None:
    """Find the versions of which this process was not told."""
    if not watched:
        return
    for table_id, version in await in_database(live.versions, list(watched)):
        if (audience := watched.get(table_id)) and version > audience.table.version:
            deliver(await in_database(live.reload, audience.table))


def _deliver_from_thread(table: TableState, **_signal: Any) -> None:
    call_on_loop(deliver, table)


table_changed.connect(_deliver_from_thread)
