"""daphne's HTTP, with bounds on what a client can make it hold before the site sees a request."""

import asyncio
import time
from io import BytesIO
from typing import Any

import daphne.http_protocol
from django.conf import settings
from twisted.internet.interfaces import ITCPTransport
from twisted.web import http

# From a request's first byte to its last, however steadily they come.
SECONDS_TO_SEND = 20
# A browser reads no reply until it has sent everything, so the rest is thrown away for a while.
SECONDS_TO_DISCARD = 10
MOST_WAITING_CONNECTIONS = 1000
# After a restart, more than that are about to ask, or to read their answer. They get a moment.
MOST_FOR_A_MOMENT, MOMENT = 5000, 2
MOST_BYTES_AHEAD = 16 * 1024

# daphne would put the first in front of every link, and fails on either if it is not ASCII.
_IGNORED_HEADERS = (b"Daphne-Root-Path", b"Sec-WebSocket-Protocol")

_twisted: Any = http
# The connections with no request for the site to answer, and since when, oldest first.
_waiting: dict["BoundedChannel", float] = {}


def bounded_connection(_factory: Any) -> Any:
    return _twisted._GenericHTTPChannelProtocol(BoundedChannel())


def _make_way() -> None:
    while len(_waiting) > MOST_WAITING_CONNECTIONS:
        oldest, since = next(iter(_waiting.items()))
        if len(_waiting) <= MOST_FOR_A_MOMENT and time.monotonic() - since < MOMENT:
            return
        del _waiting[oldest]
        oldest.transport.abortConnection()


class PlainRequest(daphne.http_protocol.WebRequest):  # type: ignore[misc]
    def gotLength(self, length: int | None) -> None:
        # Twisted would open a file for a body of unknown length, and parse a form that Django will.
        self.content, self._parsePOSTFormSubmission = BytesIO(), False

    def process(self) -> Any:
        for name in _IGNORED_HEADERS:
            self.requestHeaders.removeHeader(name)
        return super().process()


class BoundedChannel(_twisted.HTTPChannel):  # type: ignore[misc]
    """One connection, until it closes or becomes a WebSocket."""

    _request_begun = _discarding = False
    _chunked_bytes = 0

    def connectionMade(self) -> None:
        super().connectionMade()
        self._wait()

    def dataReceived(self, data: bytes) -> None:
        if self._discarding:
            return
        if not (self._request_begun or self._handlingRequest):
            self._request_begun = True
            self._close_in(SECONDS_TO_SEND)
        super().dataReceived(data)

    def resetTimeout(self) -> None:
        """Twisted would start the time again at each byte."""

    def allHeadersReceived(self) -> None:
        if (self.length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._leave_body_unread(self.length)
        super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if self._discarding:
            return
        if self._handlingRequest:
            if sum(map(len, self._dataBuffer)) + len(data) > MOST_BYTES_AHEAD:
                self._discarding = True
                return
        elif self.length is None:
            self._chunked_bytes += len(data)
            if self._chunked_bytes > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                self._leave_body_unread(self._chunked_bytes)
                self.allContentReceived()
                return
        super().rawDataReceived(data)

    def allContentReceived(self) -> None:
        _waiting.pop(self, None)
        self._request_begun, self._chunked_bytes = False, 0
        super().allContentReceived()

    def requestDone(self, request: Any) -> None:
        self._wait()
        # Replies would pile up for a client that asks ahead and does not read.
        if self._discarding or (self._waitingForTransport and any(self._dataBuffer)):
            self._discarding = True
            self.requests.remove(request)
            self._close_in(SECONDS_TO_DISCARD)
            if ITCPTransport.providedBy(self.transport):
                self.transport.loseWriteConnection()
            return
        self._savedTimeOut = None
        self._close_in(self.factory.timeOut)
        super().requestDone(request)

    def connectionLost(self, reason: Any) -> None:
        _waiting.pop(self, None)
        super().connectionLost(reason)

    def _close_in(self, seconds: float) -> None:
        # A new timer, since bringing one forward puts off every other timer of the reactor.
        self.setTimeout(None)
        self.setTimeout(seconds)

    def _wait(self) -> None:
        _waiting[self] = time.monotonic()
        if len(_waiting) > MOST_WAITING_CONNECTIONS:
            _make_way()
            asyncio.get_running_loop().call_later(MOMENT + 0.1, _make_way)

    def _leave_body_unread(self, size: int) -> None:
        """The site gets the request with its size alone, and refuses it in the right language."""
        self._discarding, self.length = True, 0
        request = self.requests[-1]
        request.gotLength(0)
        for name in (b"Expect", b"Transfer-Encoding", b"Upgrade"):
            request.requestHeaders.removeHeader(name)
        request.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % size])
        request.responseHeaders.setRawHeaders(b"Connection", [b"close"])
