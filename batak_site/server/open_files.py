"""Each connection is an open file, and a process may have only so many."""

import logging
import math
import time
from asyncio import AbstractEventLoop
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings

logger = logging.getLogger(__name__)

# Four players' sockets, and a connection for pages.
FILES_A_TABLE = 5
# Linux's own ceiling, for a hard limit that says "unlimited".
MOST_FILES = 2**20
# Windows has no limit to raise, but Python's select() takes only this many sockets there.
MOST_ON_WINDOWS = 512
WARN_EVERY = 60 * 60

_ADVICE = "Raise the hard limit (ulimit -Hn, or LimitNOFILE under systemd)"


def connection_check(loop: AbstractEventLoop) -> Callable[[int], bool]:
    """Raises the limit. The result says whether, with so many connections, one more fits."""
    limit = raise_limit()
    # The rest is for the database, templates and the experts, so that running matches go on.
    most = limit - max(64, limit // 16)
    if most < FILES_A_TABLE * settings.BATAK_MAX_TABLES:
        warning = (
            f"This process may open {limit} files, enough for about {most // FILES_A_TABLE} full "
            f"tables, but BATAK_MAX_TABLES is {settings.BATAK_MAX_TABLES}. {_ADVICE}, or lower "
            "BATAK_MAX_TABLES."
        )
        # Once it is serving: a start that fails should speak only of why.
        loop.call_soon_threadsafe(loop.call_later, 1, logger.warning, warning)
    warned_at = -math.inf

    def one_more_fits(connections: int) -> bool:
        nonlocal warned_at
        if connections >= most and time.monotonic() - warned_at > WARN_EVERY:
            warned_at = time.monotonic()
            logger.error(
                "New connections are refused until some close: %s are open, and the limit on open "
                "files is %s. %s, or add a process.",
                *(most, limit, _ADVICE),
            )
        return connections < most

    return one_more_fits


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
