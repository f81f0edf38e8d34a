"""daphne's WebSocket protocol, with cheaper reads and writes, and bounds on what piles up."""

import asyncio
import struct
from typing import Any

import daphne.ws_protocol

from batak_site.server.adapter import paced_reading

# Beyond what the operating system buffers. A whole view is under 20 kB.
MOST_UNSENT_BYTES = 256 * 1024
MOST_UNHANDLED_MESSAGES = 100
MAX_MESSAGE_BYTES = 4096

_TEXT, _BINARY, _MASKED = 0x81, 0x82, 0x80

# Open, but unknown to the reactor until they are dropped.
unread: set["BoundedProtocol"] = set()


class BoundedProtocol(daphne.ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    """The limits on what is received. They suit any transport, so plain daphne gets them too."""

    # autobahn prefers these to its factory's options.
    maxMessagePayloadSize = maxFramePayloadSize = MAX_MESSAGE_BYTES
    # daphne hands the whole handshake over at once.
    _handshake_read = False

    def dataReceived(self, data: bytes) -> None:
        # A client must wait for the answer to its handshake. autobahn would keep all that it sent.
        if self.state == self.STATE_CONNECTING and self._handshake_read:
            self.dropConnection(abort=True)
        elif self.state != self.STATE_CLOSED:
            self._handshake_read = True
            super().dataReceived(data)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        # Those that are kept are more than a socket's allowance, so the sender will be told why.
        if self.application_queue.qsize() < MOST_UNHANDLED_MESSAGES:
            super().onMessage(payload, isBinary)

    def handle_reply(self, message: dict[str, Any]) -> None:
        """A close may come `after` some seconds, in which the socket costs nothing."""
        if seconds := message.get("after"):
            unread.add(self)
            paced_reading.let_go(self.transport)
            self.transport.pauseProducing()
            asyncio.get_running_loop().call_later(seconds, self._drop_unread)
        else:
            super().handle_reply(message)

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        # Its result is this protocol, which would then wait for a full collection.
        self.is_closed.addCallback(lambda _: None)

    def _drop_unread(self) -> None:
        unread.discard(self)
        self.dropConnection(abort=True)

    def sendMessage(self, *arguments: Any, **options: Any) -> None:
        # autobahn would hold what is sent to the same limit.
        self.maxMessagePayloadSize = 0
        try:
            super().sendMessage(*arguments, **options)
        finally:
            self.maxMessagePayloadSize = MAX_MESSAGE_BYTES


class SocketProtocol(BoundedProtocol):
    # daphne's own do the same, in Python, and it looks a connection up for every message.
    __hash__, __eq__ = object.__hash__, object.__eq__

    def onOpen(self) -> None:
        super().onOpen()
        paced_reading.take_over(self.transport)

    def connectionLost(self, reason: Any) -> None:
        paced_reading.let_go(self.transport)
        super().connectionLost(reason)

    def dataReceived(self, data: bytes) -> None:
        """Nearly every read is one short message, which autobahn takes many steps to unpack."""
        at_rest = self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall
        )
        if at_rest and (payload := short_ascii_message(data)):
            self.onMessage(payload, False)
        else:
            super().dataReceived(data)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        """Write straight to the socket when nothing is waiting.

        Twisted would queue the frame and ask to be told when the socket is writable, which costs
        several times the write. autobahn would hold it to the size limit for what is received.
        """
        if self.state != self.STATE_OPEN:
            return
        frame = whole_frame(_BINARY, content) if binary else whole_frame(_TEXT, content.encode())
        transport = self.transport
        unsent = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if unsent > MOST_UNSENT_BYTES:
            # The page reconnects when it can, and starts again from the whole view.
            self.dropConnection(abort=True)
            return
        written = 0 if unsent else transport.writeSomeData(frame)
        # Twisted finds a lost connection again for itself.
        if not isinstance(written, int):
            transport.write(frame)
        elif written < len(frame):
            transport.write(frame[written:])


def short_ascii_message(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one masked, unfragmented frame of such text."""
    size = len(data) - 6
    if not (0 < size < 126 and data[0] == _TEXT and data[1] == _MASKED | size):
        return None
    mask = (data[2:6] * 32)[:size]
    payload = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(size)
    return payload if payload.isascii() else None


def whole_frame(first_byte: int, payload: bytes) -> bytes:
    """An unmasked, unfragmented frame, as RFC 6455 section 5.2 lays it out."""
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", first_byte, size) + payload
    if size < 65536:
        return struct.pack("!BBH", first_byte, 126, size) + payload
    return struct.pack("!BBQ", first_byte, 127, size) + payload
