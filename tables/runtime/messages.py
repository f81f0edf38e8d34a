"""Reading what a page sends. Nothing in a message says who sent it."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tables.bots.levels import LEVELS
from tables.rules.cards import SEATS
from tables.rules.notation import read_move
from tables.steps.refusals import Refusal, RefusedError
from tables.talk.phrases import Phrase

LONGEST_MESSAGE = 1024

_NONCE = re.compile(r"[0-9a-f]{1,64}")


class Message(NamedTuple):
    type: str
    arguments: tuple[Any, ...]


def _read_count(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int | str) or int(value) < 0:
        raise ValueError("not a whole number")
    return int(value)


def _read_seat(value: object) -> int:
    if (seat := _read_count(value)) >= SEATS:
        raise ValueError("not a seat")
    return seat


def _read_switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("neither true nor false")
    return value


def _read_nonce(value: object) -> str:
    if not isinstance(value, str) or not _NONCE.fullmatch(nonce := value.strip().lower()):
        raise ValueError("not a nonce")
    return nonce


def _read_level(value: object) -> str:
    """Empty for the table's own level."""
    level = value.strip().lower() if isinstance(value, str) else value
    if level not in (None, "", *LEVELS):
        raise RefusedError(Refusal.UNKNOWN_LEVEL)
    return str(level or "")


_OPTIONAL = {"level": None}
_READERS: dict[str, Callable[[Any], Any]] = {
    "move": read_move,
    "version": _read_count,
    "seat": _read_seat,
    "nonce": _read_nonce,
    "phrase": Phrase,
    "level": _read_level,
    "fast": _read_switch,
    "player": _read_count,
}

# Each type of message, and its fields in the order in which its service takes them.
TABLE_MESSAGES: Mapping[str, tuple[str, ...]] = {
    "move": ("move", "version"),
    "select": ("move", "version"),
    "nonce": ("nonce",),
    "next": (),
    "back": (),
    "speed": ("fast",),
    "pause": (),
    "resume": (),
    "start": (),
    "bot": ("seat", "level"),
    "free": ("seat",),
    "readmit": (),
    "say": ("phrase",),
    "hint": (),
}


def read_message(text: str | None) -> Message:
    """`text` is None for a binary frame. Raises RefusedError, and nothing else."""
    if text is not None and len(text) > LONGEST_MESSAGE:
        raise RefusedError(Refusal.TOO_LARGE)
    try:
        data = _OPTIONAL | json.loads(text or "")
        fields = TABLE_MESSAGES[data["type"]]
        if data["type"] == "free" and "player" in data:
            fields += ("player",)  # Whom the host meant, in case the seat has changed hands.
        return Message(data["type"], tuple([_READERS[name](data[name]) for name in fields]))
    except (ValueError, KeyError, TypeError, RecursionError):
        raise RefusedError(Refusal.MALFORMED) from None
