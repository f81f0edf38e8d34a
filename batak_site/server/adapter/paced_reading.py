"""Reading a crowd of sockets in rounds, where the reactor would wake for each message.

Waking costs more than a message does, and the moves of one round share a commit. Pages stay with
the reactor, and so wait for no round.
"""

import asyncio
import selectors
from functools import cache
from typing import Any

import daphne.server

# With fewer sockets, each message is read as it comes.
CROWD = 1000
BETWEEN_ROUNDS = 0.04

_selector: Any = selectors.DefaultSelector()
# By transport, which forgets its own as it closes.
descriptors: dict[Any, int] = {}


def take_over(transport: Any) -> None:
    # The loop must be able to watch the selector itself, which on Windows it cannot.
    if transport.connected and hasattr(_selector, "fileno"):
        transport.stopReading()
        descriptors[transport] = transport.fileno()
        _selector.register(descriptors[transport], selectors.EVENT_READ, transport)
        _start()


def let_go(transport: Any) -> None:
    if (descriptor := descriptors.pop(transport, None)) is not None:
        _selector.unregister(descriptor)


@cache
def _start() -> None:
    asyncio.get_running_loop().call_soon(_read_round, False)


def _read_round(woken: bool) -> None:
    loop, crowded = asyncio.get_running_loop(), len(descriptors) >= CROWD
    if crowded:
        loop.call_later(BETWEEN_ROUNDS, _read_round, False)
    if crowded and woken:
        loop.remove_reader(_selector.fileno())
    elif not (crowded or woken):
        loop.add_reader(_selector.fileno(), _read_round, True)
    for key, _events in _selector.select(0):
        if key.data in descriptors:
            daphne.server.reactor._readOrWrite(key.data, True)
