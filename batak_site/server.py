"""daphne, tuned for many phones that send small messages."""

from typing import Any

import daphne.server
from django.core.exceptions import ImproperlyConfigured

from batak_site.socket_protocol import SocketProtocol

# When the server restarts, every open table reconnects at once.
BACKLOG = 2048


class Server(daphne.server.Server):  # type: ignore[misc]
    def __init__(self, *, endpoints: list[str], **options: Any) -> None:
        options |= {
            # Longer than a player's usual wait between moves, so a table in play needs no pings.
            "ping_interval": 18,
            "ping_timeout": 10,
        }
        super().__init__(endpoints=[f"{each}:backlog={BACKLOG}" for each in endpoints], **options)
        self._listen_failure: Any = None

    def run(self) -> None:
        """Serve until stopped. Raises ImproperlyConfigured if the address cannot be had."""
        super().run()
        if error := self._listen_failure:
            reason = getattr(error.socketError, "strerror", None) or error.socketError
            raise ImproperlyConfigured(
                f"Cannot listen on {error.interface} port {error.port} ({reason}). "
                "Choose another with: batak serve --host HOST --port PORT"
            )

    def listen_success(self, port: Any) -> None:
        self.ws_factory.protocol = SocketProtocol
        super().listen_success(port)

    def listen_error(self, failure: Any) -> None:
        self._listen_failure = failure.value
        self.stop()
