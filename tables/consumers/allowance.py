"""How many messages one socket may send. It is asked on every move, so it lives in memory."""

BURST = 60
EACH_SECOND = 5
# Enough to select, to move, and to have been beaten to it by another tab.
EACH_TURN = 3


class Allowance:
    """A token bucket that time fills, and so does play: no pace of play can empty it."""

    __slots__ = ("_at", "_left", "_turn")

    def __init__(self) -> None:
        self._left, self._at, self._turn = float(BURST), 0.0, 0

    def spend(self, now: float, turn: int) -> bool:
        earned = (now - self._at) * EACH_SECOND + (turn - self._turn) * EACH_TURN
        self._left = min(BURST, self._left + earned) - 1
        self._at, self._turn = now, turn
        return self._left >= 0

    @property
    def is_low(self) -> bool:
        return self._left < BURST / 2
