"""Answering in plain ASGI, ahead of Django."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeAlias


class Response(NamedTuple):
    status: int
    body: bytes
    content_type: str = "text/plain"
    headers: tuple[tuple[str, str], ...] = ()


Answer: TypeAlias = Callable[[dict[bytes, bytes]], Awaitable[Response]]

_READ_ONLY = Response(405, b"Use GET.\n", headers=(("Allow", "GET, HEAD"),))


class MonitorRouter:
    """Answers some paths with no host check, redirect, session or thread.

    A monitor asks a worker by its own address, over plain HTTP and with no cookie, and needs an
    answer when the database is down.
    """

    def __init__(self, answers: dict[str, Answer], application: Any) -> None:
        self.answers, self.application = answers, application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        answer = self.answers.get(scope["path"])
        if answer is None:
            await self.application(scope, receive, send)
            return
        reads = scope["method"] in ("GET", "HEAD")
        await send_response(await answer(dict(scope["headers"])) if reads else _READ_ONLY, send)


async def send_response(response: Response, send: Any) -> None:
    headers = (
        ("Content-Type", response.content_type),
        ("Content-Length", str(len(response.body))),
        ("Cache-Control", "no-store"),
        *response.headers,
    )
    encoded = [(name.encode(), value.encode()) for name, value in headers]
    await send({"type": "http.response.start", "status": response.status, "headers": encoded})
    await send({"type": "http.response.body", "body": response.body})


async def refuse_socket(scope: Any, receive: Any, send: Any) -> None:
    """The handshake is answered with 403."""
    await receive()
    await send({"type": "websocket.close"})


def header_text(scope: dict[str, Any], header: bytes) -> str:
    """As Django will read it, if it comes more than once."""
    return b",".join(value for name, value in scope["headers"] if name == header).decode("latin-1")
