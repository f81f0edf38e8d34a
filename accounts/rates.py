"""Rate limits. They count in Django's cache, so they hold across the processes that share it."""

from contextlib import suppress
from typing import NamedTuple

from django.core.cache import cache


class Rate(NamedTuple):
    """At most `most` in the `seconds` that follow the first."""

    name: str
    most: int
    seconds: int

    def allows(self, who: int | str) -> bool:
        """Count one more for `who`. This may wait on Redis, so keep it off the event loop."""
        key = f"rate:{self.name}:{who}"
        if cache.add(key, 1, self.seconds):
            return True
        try:
            return cache.incr(key) <= self.most
        except ValueError:
            return True  # The count has just expired.

    def give_back(self, who: int | str) -> None:
        """Undo one count, for a try that turned out to be no misuse."""
        with suppress(ValueError):
            cache.incr(f"rate:{self.name}:{who}", -1)

    def forget(self, who: int | str) -> None:
        cache.delete(f"rate:{self.name}:{who}")
