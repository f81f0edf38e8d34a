"""Reloads a page that another release made, whose scripts and styles do not fit today's frames."""

import time
from typing import Any
from urllib.parse import parse_qs

from tables.templatetags.release import release_name

# Every open page is stale after an upgrade, so they take turns. In seconds.
BETWEEN_RELOADS = 0.1
LONGEST_WAIT = 120
# Markup, because the first release's scripts know no message for this.
_RELOAD = '<div id="socket" hx-swap-oob="beforeend"><meta http-equiv="refresh" content="{}"></div>'


class ReloadStalePages:
    """A stale page is served as any other until its turn comes."""

    def __init__(self, application: Any) -> None:
        self.application = application
        self._last_turn = 0.0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self.application(scope, receive, self._reloading(send) if _is_stale(scope) else send)

    def _reloading(self, send: Any) -> Any:
        told = False

        async def send_and_tell(message: dict[str, Any]) -> None:
            nonlocal told
            await send(message)
            if message["type"] == "websocket.send" and not told:
                told = True
                await send({"type": "websocket.send", "text": _RELOAD.format(self._next_wait())})

        return send_and_tell

    def _next_wait(self) -> int:
        """At least a second, so a page that keeps meeting two releases cannot spin."""
        now = time.monotonic()
        self._last_turn = min(max(now, self._last_turn + BETWEEN_RELOADS), now + LONGEST_WAIT)
        return 1 + int(self._last_turn - now)


def _is_stale(scope: dict[str, Any]) -> bool:
    if named := parse_qs(scope["query_string"].decode("latin-1")).get("release"):
        return named != [release_name()]
    # The first release's pages name none, and nor does a script, which has nothing to reload.
    return any(name == b"user-agent" and b"Mozilla/" in value for name, value in scope["headers"])
