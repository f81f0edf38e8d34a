"""Reading what a page sends. Nothing in a message says who sent it."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from tables.bots.levels import LEVELS
from tables.rules.cards import SEATS
from tables.steps.refusals import Refusal, RefusedError

LONGEST_MESSAGE = 1024
_NONCE = re.compile(r"[0-9a-f]{1,64}")

# By field. A reader raises ValueError for a bad value, and is given None for a missing one.
Readers: TypeAlias = Mapping[str, Callable[[Any], Any]]


class Message(NamedTuple):
    type: str
    arguments: tuple[Any, ...]


# Each type of message, and its fields in the order in which its service takes them.
TABLE_MESSAGES: dict[str, tuple[str, ...]] = {}
_readers: dict[str, Readers] = {}


def describe(type: str, fields: Readers, extras: Readers) -> None:
    TABLE_MESSAGES[type], _readers[type] = tuple(fields), {**fields, **extras}


def read_count(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int | str) or int(value) < 0:
        raise ValueError("not a whole number")
    return int(value)


def read_switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("neither true nor false")
    return value


def read_nonce(value: object) -> str:
    if not isinstance(value, str) or not _NONCE.fullmatch(nonce := value.strip().lower()):
        raise ValueError("not a nonce")
    return nonce


def read_level(value: object) -> str:
    """Empty for the table's own level."""
    level = value.strip().lower() if isinstance(value, str) else value
    if level not in (None, "", *LEVELS):
        raise RefusedError(Refusal.UNKNOWN_LEVEL)
    return str(level or "")


def read_message(text: str | None, seats: int = SEATS) -> Message:
    """`text` is None for a binary frame. Raises RefusedError, and nothing else."""
    if text is not None and len(text) > LONGEST_MESSAGE:
        raise RefusedError(Refusal.TOO_LARGE)
    try:
        data = json.loads(text or "")
        fields, readers = TABLE_MESSAGES[data["type"]], _readers[data["type"]]
        if "seat" in fields and read_count(data["seat"]) >= seats:
            raise ValueError("not a seat at this table")
        names = [name for name in readers if name in fields or name in data]
        return Message(data["type"], tuple([readers[name](data.get(name)) for name in names]))
    except (ValueError, KeyError, TypeError, RecursionError):
        raise RefusedError(Refusal.MALFORMED) from None
