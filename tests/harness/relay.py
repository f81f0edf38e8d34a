"""A way to a shared server, sockets and forms included, which a test can break for itself alone."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class Relay:
    def __init__(self, server):
        self._answer, self._open = None, set()
        relay = self

        class Handler(socketserver.BaseRequestHandler):
            def handle(self):
                relay._open.add(self.request)
                with suppress(OSError):
                    relay._carry(self.request, server.port)
                relay._open.discard(self.request)

        self._listener = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler)
        self._listener.daemon_threads = True
        self.url = f"http://127.0.0.1:{self._listener.server_address[1]}"

    def fail(self, status=None):
        """Drop every connection. Answer each new one with `status` as a proxy would, or drop it."""
        head = f"HTTP/1.1 {status} Failed\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"
        self._answer = head.encode() if status else b""
        for visitor in list(self._open):
            with suppress(OSError):
                visitor.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self._answer = None

    def _carry(self, visitor, port):
        with socket.create_connection(("127.0.0.1", port)) as server:
            while True:
                source = select.select([visitor, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                if (answer := self._answer) is not None:
                    visitor.sendall(answer)
                    return
                (server if source is visitor else visitor).sendall(data)

    def __enter__(self):
        threading.Thread(target=self._listener.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._listener.shutdown()
        self.fail()
        self._listener.server_close()
