"""What every page's socket shares: identity, language, a heartbeat and a sure clean-up."""

import asyncio
import random
import time
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from accounts import identity, merging
from tables.runtime.allowance import Allowance, may_open
from tables.runtime.database import DATABASE_DOWN, in_database
from tables.runtime.events import listens_for
from tables.runtime.lookups import Lookup
from tables.runtime.socket_counts import SocketCounts
from tables.runtime.tasks import serve_on_this_loop

# A page that hears nothing for 4.5 s takes its socket for dead (static/js/socket.js).
HEARTBEAT_AFTER = 2.75
HEARTBEAT_TICK = 0.5
HEARTBEAT = "{}"
# The visitor is no longer who the page was made for, so it reloads instead of reconnecting.
IDENTITY_CHANGED = 4001
# Newer sockets have taken its place. The page says so, and waits to be asked to reconnect.
DISPLACED = 4002
# The page rests before it reconnects.
TOO_FAST = 4003
# A script would reconnect as soon as it was closed, so a crowd's sockets are left unread for this
# long first (see `socket_protocol`). A page takes the silence for a cut, and reconnects.
HELD_FOR = (15, 28)
RECHECK_EVERY = 5
RECHECK_AT_ONCE = 500

open_sockets: set["PageSocket"] = set()
_counts: SocketCounts["PageSocket"] = SocketCounts()
_players = Lookup(identity.player_for_session)


class PageSocket(AsyncWebsocketConsumer):
    """Audiences feed their own sockets, so a socket has no channel of its own."""

    player_id: int | None = None
    admission: identity.Admission | None = None
    language: str = settings.LANGUAGE_CODE
    last_sent = 0.0
    dismissed = False
    held_for = 0.0
    channel_layer_alias = ""
    # The server's adapter installs a cheaper loop.
    take_messages = AsyncWebsocketConsumer.__call__

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.allowance, self._send = Allowance(), send
        try:
            await self.take_messages(scope, receive, send)
        finally:
            # Channels skips `disconnect` after an exception or a cancellation.
            open_sockets.discard(self)
            _counts.discard(self)
            self.closed()

    async def websocket_disconnect(self, message: Any) -> None:
        open_sockets.discard(self)
        await super().websocket_disconnect(message)

    async def connect(self) -> None:
        serve_on_this_loop()
        scope: Any = self.scope
        asked = parse_qs(scope["query_string"].decode("latin-1")).get("lang", [""])[0]
        if asked in dict(settings.LANGUAGES):
            self.language = asked
        try:
            session_key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
            player = await _players.find(session_key) if session_key else None
            if not await may_open(player.pk if player else None):
                await self.close()
                return
            if player and player.banned_at:
                # A refused handshake has no close code, and the page would keep trying.
                await super().accept()
                await self.dismiss()
                return
            if player:
                self.player_id, self.admission = player.pk, identity.admission(session_key, player)
            await self.opened()
        except DATABASE_DOWN:
            await self.close()

    async def accept(self, subprotocol: str | None = None, headers: Any = None) -> None:
        await super().accept(subprotocol, headers)
        open_sockets.add(self)
        scope: Any = self.scope
        peer = scope["client"][0] if scope.get("client") else None
        if oldest := _counts.add(self, self.player_id, peer):
            await oldest.dismiss(DISPLACED)

    async def opened(self) -> None:
        """Accept the socket and send the whole view, or close it."""
        raise NotImplementedError

    def closed(self) -> None:
        """Let go of whatever `opened` took. Runs however the socket ended, perhaps twice."""
        raise NotImplementedError

    async def websocket_receive(self, message: Any) -> None:
        if self.dismissed:
            return
        now = time.monotonic()
        if not self.allowance.spend(now, self.turn()):
            await self.flooded()
        elif not self.allowance.process_can_afford(now, has_player=self.player_id is not None):
            self.held_for = random.uniform(*HELD_FOR)
            await self.flooded()
        else:
            await super().websocket_receive(message)

    def turn(self) -> int:
        """A number that grows as play goes on, which earns the page more messages."""
        return 0

    async def flooded(self) -> None:
        await self.dismiss(TOO_FAST)

    async def dismiss(self, code: int = IDENTITY_CHANGED) -> None:
        """Close for good. A peer that ignores the close is neither heard nor told any more."""
        if not self.dismissed:
            self.dismissed = True
            open_sockets.discard(self)
            self.closed()
            with suppress(Disconnected):
                close = {"type": "websocket.close", "code": code, "after": self.held_for}
                await self._send(close)

    async def push(self, frame: str) -> None:
        if self.dismissed:
            return
        self.last_sent = time.monotonic()
        try:
            await self._send({"type": "websocket.send", "text": frame})
        except Disconnected:
            # The peer has just gone. That is no reason for the other viewers to miss a frame.
            open_sockets.discard(self)


async def beat_for_ever() -> None:
    while True:
        await asyncio.sleep(HEARTBEAT_TICK)
        quiet_since = time.monotonic() - HEARTBEAT_AFTER
        for socket in [each for each in open_sockets if each.last_sent < quiet_since]:
            await socket.push(HEARTBEAT)


@listens_for("access_changed")
async def _recheck_player(player_id: int) -> None:
    await _dismiss_lapsed([each for each in open_sockets if each.player_id == player_id])


async def recheck() -> None:
    """Catches what no event told of: a lost one, or a change made by a command."""
    await in_database(merging.finish_waiting)
    sockets = list(open_sockets)
    for start in range(0, len(sockets), RECHECK_AT_ONCE):
        await _dismiss_lapsed(sockets[start : start + RECHECK_AT_ONCE])


async def _dismiss_lapsed(sockets: list[PageSocket]) -> None:
    if admissions := {each.admission for each in sockets if each.admission}:
        lapsed = await in_database(identity.lapsed, admissions)
        for socket in sockets:
            if socket.admission in lapsed:
                await socket.dismiss()
