"""Passwords are hashed one at a time, because each hash takes a core and up to 100 MB."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import BoundedSemaphore, RLock

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.db import connection
from django.utils.translation import gettext as _

from accounts.limits import LimitError

MOST_WAITING = 100
LONGEST_WAIT = 20

_turn = RLock()
_places = BoundedSemaphore(MOST_WAITING)


class BusyError(LimitError):
    def __init__(self) -> None:
        super().__init__(
            _("The site is checking many passwords just now. Try again in a moment."), code="busy"
        )


class BoundedArgon2(Argon2PasswordHasher):
    """Every path to a password ends here, the admin's and Django's own included."""

    # One lane is one thread. Past 32 MiB, malloc gives the memory back after each hash.
    memory_cost, time_cost, parallelism = 46 * 1024, 1, 1

    def encode(self, password: str, salt: str) -> str:
        with turn():
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with turn():
            if self.decode(encoded)["parallelism"] == 1:
                return super().verify(password, encoded)
            with ThreadPoolExecutor(1, initializer=_give_way) as thread:
                return thread.submit(super().verify, password, encoded).result()

    def must_update(self, encoded: str) -> bool:
        """An older hash is stronger, and replacing it would sign out the player's other devices."""
        return False


def _give_way() -> None:
    """An older hash starts eight threads, which would crowd out the tables' one."""
    if sys.platform == "linux":  # Elsewhere it would lower the whole process.
        with suppress(OSError):
            os.nice(5)


@contextmanager
def turn() -> Iterator[None]:
    """Raises BusyError. Take it outside any transaction: on SQLite, every move would wait too."""
    if not (_turn.acquire(blocking=False) or _wait()):
        raise BusyError
    try:
        yield
    finally:
        _turn.release()


def _wait() -> bool:
    if not _places.acquire(blocking=False):
        return False
    try:
        if not connection.in_atomic_block:
            connection.close()  # Eight who wait would hold all of PostgreSQL's pool.
        return _turn.acquire(timeout=LONGEST_WAIT)
    finally:
        _places.release()
