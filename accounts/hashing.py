"""Passwords are hashed one at a time, because each hash takes 100 MB."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore, RLock

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.db import connection
from django.utils.translation import gettext as _

from accounts.limits import LimitError

MOST_WAITING = 64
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

    def encode(self, password: str, salt: str) -> str:
        with turn():
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with turn():
            return super().verify(password, encoded)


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
