"""The least that a move can cost: a bare ASGI app that takes one frame and sends four.

Under the `daphne` command it is the floor. Run as a module, with a port, it gets the site's own
server and so its direct reads and writes, which makes it the tuned floor.
"""

import sys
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


if __name__ == "__main__":
    from django.conf import settings

    from batak_site.server.adapter import daphne_server

    settings.configure(BATAK_MAX_TABLES=0)
    daphne_server.install()
    daphne_server.serve(application, "127.0.0.1", int(sys.argv[1]), print)
