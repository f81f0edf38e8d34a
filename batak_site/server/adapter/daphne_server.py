"""daphne, tuned for many phones that send small messages."""

import asyncio
import time
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

import autobahn.websocket.protocol
import daphne.http_protocol
import daphne.server
import daphne.ws_protocol
from daphne.endpoints import build_endpoint_description_strings
from daphne.management.commands import runserver
from django.core.exceptions import ImproperlyConfigured
from twisted.internet.defer import Deferred

from batak_site.server import open_files
from batak_site.server.adapter import paced_reading
from batak_site.server.adapter.http_protocol import PlainRequest, bounded_connection
from batak_site.server.adapter.socket_protocol import BoundedProtocol, SocketProtocol, unread

# When the server restarts, every open table reconnects at once.
BACKLOG = 2048
# How long requests that are under way get to finish, once the server has been asked to stop.
GRACE = 3
GOING_AWAY = 1001


@cache
def install() -> asyncio.AbstractEventLoop:
    """What every daphne needs before it runs, however it was started. Returns its event loop."""
    loop: asyncio.AbstractEventLoop = daphne.server.twisted_loop
    daphne.http_protocol.WebRequest = PlainRequest
    daphne.http_protocol.HTTPFactory.protocol = bounded_connection
    daphne.server.WebSocketFactory.protocol = BoundedProtocol
    # These time pings, timeouts and tidying by the wall clock, which can be set back.
    daphne.server.reactor.seconds = time.monotonic
    for module in (daphne.server, daphne.http_protocol, daphne.ws_protocol):
        module.time = SimpleNamespace(time=time.monotonic)
    # It lays out every socket's options for a line of debugging that is never written.
    vars(autobahn.websocket.protocol)["pformat"] = type
    _refuse_connections_unless(open_files.connection_check(loop))
    return loop


def _refuse_connections_unless(one_more_fits: Callable[[int], bool]) -> None:
    reactor, build = daphne.server.reactor, daphne.http_protocol.HTTPFactory.buildProtocol

    def build_or_refuse(factory: Any, address: Any) -> Any:
        everyone = (reactor._readers, reactor._writers, unread, paced_reading.descriptors)
        connections = sum(map(len, everyone))
        # Given None, Twisted closes the connection.
        return build(factory, address) if one_more_fits(connections) else None

    daphne.http_protocol.HTTPFactory.buildProtocol = build_or_refuse


def serve(application: Any, host: str, port: int, announce: Callable[[int], None]) -> None:
    """`announce` is told which port was bound."""
    server: Server = Server(
        application=application,
        endpoints=build_endpoint_description_strings(host=host, port=port),
        ready_callable=lambda: announce(server.listening_addresses[0][1]),
    )
    server.run()


class Server(daphne.server.Server):  # type: ignore[misc]
    def __init__(self, *, endpoints: list[str], **options: Any) -> None:
        options |= {
            # Longer than a player's usual wait between moves, so a table in play needs no pings.
            "ping_interval": 18,
            "ping_timeout": 10,
        }
        super().__init__(endpoints=[f"{each}:backlog={BACKLOG}" for each in endpoints], **options)
        self._listen_failure: Any = None
        self._ports: list[Any] = []

    def run(self) -> None:
        """Serve until stopped. Raises ImproperlyConfigured if the address cannot be had."""
        super().run()
        if error := self._listen_failure:
            reason = getattr(error.socketError, "strerror", None) or error.socketError
            raise ImproperlyConfigured(
                f"Cannot listen on {error.interface} port {error.port} ({reason}). "
                "Choose another with: batak serve --host HOST --port PORT"
            )

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """A frame for an open socket needs none of daphne's checks."""
        text = message.get("text")
        if text and isinstance(protocol, SocketProtocol) and protocol.state == protocol.STATE_OPEN:
            protocol.serverSend(text)
        else:
            await super().handle_reply(protocol, message)

    def listen_success(self, port: Any) -> None:
        self.ws_factory.protocol = SocketProtocol
        self._ports.append(port)
        super().listen_success(port)

    def listen_error(self, failure: Any) -> None:
        self._listen_failure = failure.value
        self.stop()

    def kill_all_applications(self) -> Deferred[None]:
        """Twisted waits for this before it stops. daphne's own cuts every request short."""
        return Deferred.fromFuture(daphne.server.twisted_loop.create_task(self._wind_down()))

    async def _wind_down(self) -> None:
        for port in self._ports:
            port.stopListening()
        give_up_at, busy = time.monotonic() + GRACE, True
        while busy and time.monotonic() < give_up_at:
            busy = False
            for protocol, details in list(self.connections.items()):
                if isinstance(protocol, SocketProtocol) and protocol.state == protocol.STATE_OPEN:
                    protocol.sendCloseFrame(code=GOING_AWAY)
                application = details.get("application_instance")
                busy |= bool(application and not application.done())
            await asyncio.sleep(0.05)  # The last time, this lets the last response be written.
        # Background tasks too, which Python would otherwise report as it exits.
        if others := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.wait(others, timeout=1)


class RunserverCommand(runserver.Command):  # type: ignore[misc]
    server_cls = Server
