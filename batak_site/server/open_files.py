"""Each connection is an open file, and a process may have only so many."""

import logging
import math
import time
from contextlib import suppress
from typing import Any

import daphne.http_protocol
import daphne.server
from django.conf import settings

from batak_site.server.adapter.socket_protocol import unread

logger = logging.getLogger(__name__)

# Four players' sockets, and a connection for pages.
FILES_A_TABLE = 5
# Linux's own ceiling, for a hard limit that says "unlimited".
MOST_FILES = 2**20
# Windows has no limit to raise, but Python's select() takes only this many sockets there.
MOST_ON_WINDOWS = 512
WARN_EVERY = 60 * 60

_ADVICE = "Raise the hard limit (ulimit -Hn, or LimitNOFILE under systemd)"


def make_room() -> None:
    """Raise the limit, and have daphne stay under it. Call it before daphne runs."""
    limit = raise_limit()
    # The rest is for the database, templates and the experts, so that running matches go on.
    most = limit - max(64, limit // 16)
    _refuse_connections_past(most, limit)
    if most < FILES_A_TABLE * settings.BATAK_MAX_TABLES:
        warning = (
            f"This process may open {limit} files, enough for about {most // FILES_A_TABLE} full "
            f"tables, but BATAK_MAX_TABLES is {settings.BATAK_MAX_TABLES}. {_ADVICE}, or lower "
            "BATAK_MAX_TABLES."
        )
        # Once it is serving: a start that fails should speak only of why.
        loop = daphne.server.twisted_loop
        loop.call_soon_threadsafe(loop.call_later, 1, logger.warning, warning)


def raise_limit() -> int:
    """Returns how many files this process may then have open."""
    try:
        import resource
    except ImportError:
        return MOST_ON_WINDOWS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return MOST_FILES
    wanted = MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_FILES)
    while wanted > soft:
        # macOS reports no hard limit, yet refuses more than kern.maxfilesperproc.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return wanted
        wanted = wanted * 7 // 8
    return soft


def _refuse_connections_past(most: int, limit: int) -> None:
    reactor, build = daphne.server.reactor, daphne.http_protocol.HTTPFactory.buildProtocol
    warned_at = -math.inf

    def build_if_room(factory: Any, address: Any) -> Any:
        nonlocal warned_at
        if len(reactor.getReaders()) + len(reactor.getWriters()) + len(unread) < most:
            return build(factory, address)
        if time.monotonic() - warned_at > WARN_EVERY:
            warned_at = time.monotonic()
            logger.error(
                "New connections are refused until some close: %s are open, and the limit on open "
                "files is %s. %s, or add a process.",
                *(most, limit, _ADVICE),
            )
        return None  # Twisted then closes the connection.

    daphne.http_protocol.HTTPFactory.buildProtocol = build_if_room
