"""Addresses for machines, answered ahead of Django.

A monitor asks a worker by its own address, over plain HTTP and with no cookie, and needs an answer
when the database is down. So these meet no host check, redirect, session or thread.
"""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeAlias


class Reply(NamedTuple):
    status: int
    body: bytes
    content_type: str = "text/plain"
    headers: tuple[tuple[str, str], ...] = ()


Answer: TypeAlias = Callable[[dict[bytes, bytes]], Awaitable[Reply]]

_READ_ONLY = Reply(405, b"Use GET.\n", headers=(("Allow", "GET, HEAD"),))


class DirectReplies:
    def __init__(self, answers: dict[str, Answer], application: Any) -> None:
        self.answers, self.application = answers, application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        answer = self.answers.get(scope["path"])
        if answer is None:
            await self.application(scope, receive, send)
            return
        reads = scope["method"] in ("GET", "HEAD")
        await send_reply(await answer(dict(scope["headers"])) if reads else _READ_ONLY, send)


async def send_reply(reply: Reply, send: Any) -> None:
    headers = (
        ("Content-Type", reply.content_type),
        ("Content-Length", str(len(reply.body))),
        ("Cache-Control", "no-store"),
        *reply.headers,
    )
    encoded = [(name.encode(), value.encode()) for name, value in headers]
    await send({"type": "http.response.start", "status": reply.status, "headers": encoded})
    await send({"type": "http.response.body", "body": reply.body})


def header_text(scope: dict[str, Any], header: bytes) -> str:
    """As Django will read it, if it comes more than once."""
    return b",".join(value for name, value in scope["headers"] if name == header).decode("latin-1")
