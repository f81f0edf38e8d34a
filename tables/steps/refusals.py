"""Why the site, rather than the rules, turns something down."""

from enum import Enum, auto

from tables.state import TableState


class Refusal(Enum):
    MALFORMED = auto()
    TOO_LARGE = auto()
    TOO_FAST = auto()
    UNAVAILABLE = auto()
    STALE = auto()
    WATCHING = auto()
    NOT_YOUR_TURN = auto()
    AWAY = auto()
    NOT_PLAYING = auto()
    NOT_HOST = auto()
    STARTED = auto()
    FULL = auto()
    SEAT_TAKEN = auto()
    NOT_OVER = auto()
    NO_HINTS = auto()
    TOO_MANY_HINTS = auto()
    UNKNOWN_LEVEL = auto()
    NOT_ALONE = auto()
    ON_BREAK = auto()
    NO_MORE_BREAKS = auto()
    REMOVED = auto()
    NO_ROOM = auto()
    NOT_FORCED = auto()
    NOT_SURE = auto()
    NOT_BURYING = auto()
    TOO_MANY_BURIED = auto()
    NOT_BURIED = auto()
    NO_MORE_UNBURYING = auto()
    SEATS_CHANGED = auto()
    NO_SUCH_SEAT = auto()
    HUSHED = auto()
    NOT_FRIENDS = auto()
    NO_BOT = auto()
    SAW_A_HAND = auto()
    NOT_A_GUEST = auto()
    NO_REQUEST = auto()
    JUST_ASKED = auto()
    NOT_A_MEMBER = auto()


class RefusedError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.name)
        self.refusal = refusal


def require_friends(table: TableState) -> None:
    if table.rated or not table.policy.friends:
        raise RefusedError(Refusal.NOT_FRIENDS)


def require_seat(table: TableState, player_id: int | None) -> int:
    seat = table.seat_of(player_id)
    if seat is None:
        raise RefusedError(Refusal.WATCHING)
    return seat
