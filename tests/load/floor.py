"""The least that a move can cost: a bare ASGI app that takes one frame and sends four."""

from collections import defaultdict

_tables = defaultdict(list)


async def application(scope, receive, send):
    """The path is /<table>/<bytes in a frame>."""
    _, table, size = scope["path"].split("/")
    frame = {"type": "websocket.send", "text": "x" * int(size)}
    await receive()
    await send({"type": "websocket.accept"})
    _tables[table].append(send)
    while (await receive())["type"] == "websocket.receive":
        for send_to_seat in _tables[table]:
            await send_to_seat(frame)
