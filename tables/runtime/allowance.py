"""How much a socket may ask of the process. It is asked on every move, so it lives in memory.

Each socket and player has a little of their own, which ordinary play never uses up. Beyond that,
all of them draw on one share for the process, so more sockets buy no more work.
"""

import asyncio
import time
from functools import lru_cache

BURST = 60
EACH_SECOND = 5
# Enough to select, to move, and to have been beaten to it by another tab.
EACH_TURN = 3
# daphne gives up on a handshake after 5 s.
LONGEST_WAIT_TO_OPEN = 4


class Bucket:
    """Holds `most` tokens, and time gives back `each_second`."""

    __slots__ = ("_at", "_left", "each_second", "most")

    def __init__(self, most: float, each_second: float) -> None:
        self.most, self.each_second = most, each_second
        self._left, self._at = most, 0.0

    def take(self, now: float, *, waiting: float = 0) -> float | None:
        """The seconds until the token taken is there, or None if that is more than `waiting`."""
        self.give(max(0, now - self._at) * self.each_second)
        self._at = now
        wait = max(0, 1 - self._left) / self.each_second
        if wait > waiting:
            return None
        self._left -= 1
        return wait

    def give(self, tokens: float) -> None:
        self._left = min(self.most, self._left + tokens)

    @property
    def is_low(self) -> bool:
        return self._left < self.most / 2


_shared_messages = Bucket(most=600, each_second=100)
_shared_openings = Bucket(most=600, each_second=15)


class Allowance:
    """Time fills it, and so does play: no pace of play can empty it."""

    __slots__ = ("_limit", "_own", "_turn")

    def __init__(self) -> None:
        self._limit, self._own, self._turn = Bucket(BURST, EACH_SECOND), Bucket(12, 0.5), 0

    def spend(self, now: float, turn: int) -> bool:
        """Count a message against this socket's limit."""
        self._limit.give((turn - self._turn) * EACH_TURN)
        self._turn = turn
        return self._limit.take(now) is not None

    def process_can_afford(self, now: float, *, has_player: bool = True) -> bool:
        """A page with no player has nothing to send, and so nothing of its own."""
        own = has_player and self._own.take(now) is not None
        return own or _shared_messages.take(now) is not None

    def note_move(self) -> None:
        self._own.give(EACH_TURN)

    @property
    def is_low(self) -> bool:
        return self._limit.is_low or self._own.is_low


async def may_open(player_id: int | None) -> bool:
    """Waits for a socket's turn. Slow to refuse, so that trying again at once is slow too."""
    now = time.monotonic()
    if player_id and _openings_of(player_id).take(now) is not None:
        return True
    wait = _shared_openings.take(now, waiting=LONGEST_WAIT_TO_OPEN)
    await asyncio.sleep(LONGEST_WAIT_TO_OPEN if wait is None else wait)
    return wait is not None


@lru_cache(maxsize=20_000)
def _openings_of(player_id: int) -> Bucket:
    return Bucket(most=20, each_second=0.1)
