"""A spectator's socket that completes its handshake and never reads again."""

import select
import socket
from contextlib import suppress

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

# A refusal is only a short notice, so the answers to pings do the piling up.
_NONSENSE = Frame(Opcode.TEXT, b"?").serialize(mask=True)
_PINGS = Frame(Opcode.PING, bytes(125)).serialize(mask=True) * 100


class DeafClient:
    def __init__(self, worker, code):
        self._socket = socket.socket()
        # A phone's sizes. With loopback's, the kernel would buffer megabytes.
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
        self._socket.settimeout(30)
        self._socket.connect(("127.0.0.1", worker.port))
        uri = parse_uri(f"ws://127.0.0.1:{worker.port}/ws/t/{code}/?lang=ar")
        self._socket.sendall(ClientProtocol(uri, origin=worker.url).connect().serialize())
        assert self._socket.recv(12, socket.MSG_WAITALL) == b"HTTP/1.1 101"

    def ask_for_answers(self, count):
        with suppress(ConnectionError):
            self._socket.sendall(_PINGS + _NONSENSE * count)

    @property
    def is_dropped(self):
        poll = select.poll()
        poll.register(self._socket, select.POLLHUP | getattr(select, "POLLRDHUP", 0))
        return bool(poll.poll(0))

    def close(self):
        self._socket.close()
