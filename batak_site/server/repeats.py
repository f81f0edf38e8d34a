"""Doing a form twice is doing it once.

On a second tap a browser abandons its first request, whose cookies may or may not have arrived. So
the first runs to its end, the second waits for it, and gets the same redirect and cookies.

Only a browser's last form is remembered: after any other, the same form is meant again.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import parse_cookie
from django.utils.crypto import salted_hmac

from batak_site.server.asgi_responses import header_text
from batak_site.server.cache import separate_cache

REMEMBERED_SECONDS = 15
MOST_REMEMBERED = 2000
# After this long, another process's request is taken to have died with it.
_LONGEST_RUN = 25
_ASK_EVERY = 0.05
# Each rendering of a page masks the token afresh. A script sends the cookie's 32 characters every
# time, so only a form that overlaps its twin is known to be a repeat.
_PAGE_TOKEN = re.compile(rb"(?:^|&)csrfmiddlewaretoken=[A-Za-z0-9]{64}(?:&|$)")

Message: TypeAlias = dict[str, Any]


class FormsOnce:
    def __init__(self, application: Any) -> None:
        self.application = application
        self._cache = separate_cache("forms", MOST_REMEMBERED)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # The event loop holds its tasks only weakly.
        self._running: set[asyncio.Task[list[Message]]] = set()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        cookies = parse_cookie(header_text(scope, b"cookie")) if scope["method"] == "POST" else {}
        if settings.CSRF_COOKIE_NAME not in cookies:
            await self.application(scope, receive, send)
            return
        body = await _whole_body(receive)
        if body is None:
            return
        answering = asyncio.create_task(self._answer(scope, body, cookies))
        self._running.add(answering)
        answering.add_done_callback(self._running.discard)
        for message in await asyncio.shield(answering):
            await send(message)

    async def _answer(self, scope: Any, body: bytes, cookies: dict[str, str]) -> list[Message]:
        form = _digest(scope["path"], scope["query_string"], body)
        browser = _browser(cookies)
        async with self._turn(f"{browser}:{form}") as overlapped:
            last_form, reply = await _ask(self._cache.get, browser, (None, []))
            if last_form == form and (overlapped or _PAGE_TOKEN.search(body)):
                return list(reply)
            await _ask(self._cache.delete, browser)
            messages = await self._run(scope, body)
            # Any other reply is a page, which may quote the form or show a password.
            if messages[0]["status"] in (302, 303):
                for each in {browser, _browser(cookies | _cookies_set(messages[0]))}:
                    await _ask(self._cache.set, each, (form, messages), REMEMBERED_SECONDS)
            return messages

    @asynccontextmanager
    async def _turn(self, key: str) -> AsyncIterator[bool]:
        """One at a time in all processes. It gives whether another had to be waited for."""
        in_this_process = self._turns.setdefault(key, asyncio.Lock())
        overlapped = in_this_process.locked()
        async with in_this_process:
            while not await _ask(self._cache.add, key, True, _LONGEST_RUN):
                overlapped = True
                await asyncio.sleep(_ASK_EVERY)
            try:
                yield overlapped
            finally:
                await _ask(self._cache.delete, key)

    async def _run(self, scope: Any, body: bytes) -> list[Message]:
        """Django is never told that the client has gone, since it would stop halfway."""
        incoming: asyncio.Queue[Message] = asyncio.Queue()
        incoming.put_nowait({"type": "http.request", "body": body})
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self.application(scope, incoming.get, keep)
        return messages


async def _ask(method: Callable[..., Any], *arguments: Any) -> Any:
    """Redis is waited for on a thread. This process's memory answers at once."""
    return await asyncio.to_thread(method, *arguments) if settings.REDIS_URL else method(*arguments)


async def _whole_body(receive: Any) -> bytes | None:
    parts = []
    while (message := await receive())["type"] == "http.request":
        parts.append(message.get("body", b""))
        if not message.get("more_body"):
            return b"".join(parts)
    return None


def _browser(cookies: dict[str, str]) -> str:
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    return _digest(*(cookies.get(name, "") for name in names))


def _cookies_set(start: Message) -> dict[str, str]:
    lines = [value for name, value in start["headers"] if name.lower() == b"set-cookie"]
    return parse_cookie(b";".join(line.partition(b";")[0] for line in lines).decode())


def _digest(*parts: str | bytes) -> str:
    """Keyed, so that what is stored cannot be used to guess a password."""
    return salted_hmac("repeated forms", repr(parts), algorithm="sha256").hexdigest()
