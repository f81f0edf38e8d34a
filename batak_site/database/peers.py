"""The other processes that serve this database, and whether this one can work with them.

A serving process wears a badge that ends with it, however it ends: the name of its connections on
PostgreSQL, and a locked file beside the database on SQLite.
"""

import secrets
from pathlib import Path
from typing import IO, NamedTuple

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.db import connection
from django.utils.crypto import salted_hmac

# A host that vanishes must not keep its locks on tables' rows, or its badge.
_SERVING_OPTIONS = (
    "-c idle_in_transaction_session_timeout=10s"
    " -c tcp_keepalives_idle=4 -c tcp_keepalives_interval=2 -c tcp_keepalives_count=3"
)

_held_open: list[IO[bytes]] = []

# Processes of every release compare badges, so this text can never change.
_SALT = "batak_site.peers"
# It starts the `process` of a release that reads house rules. An older one's is all hex digits.
_READS_HOUSE_RULES = "h"


class Badge(NamedTuple):
    process: str
    key: str
    site: str
    redis: str

    def __str__(self) -> str:
        return "-".join(("batak", *self))


def join() -> str | None:
    """Wear a badge, during the database's turn. Returns a warning if another's calls for one."""
    mine = Badge(
        process=_READS_HOUSE_RULES + secrets.token_hex(4),
        key=salted_hmac(_SALT, "key", algorithm="sha256").hexdigest()[:8],
        site=salted_hmac(_SALT, settings.BATAK_URL, algorithm="sha256").hexdigest()[:8],
        redis="redis" if settings.REDIS_URL else "alone",
    )
    on_sqlite = connection.vendor == "sqlite"
    worn = [name.split("-")[1:] for name in (_locked_files() if on_sqlite else _connection_names())]
    warning = _compare(mine, [Badge(*parts) for parts in worn if len(parts) == len(Badge._fields)])
    if on_sqlite:
        _lock_file(str(mine))
    else:
        _name_connections(str(mine))
    return warning


def older_one_serves(**_signal: object) -> bool:
    """Whether a process from before house rules serves this database at this moment."""
    current = f"batak-{_READS_HOUSE_RULES}"
    if connection.vendor == "sqlite":
        older = [path for path in _badge_folder().iterdir() if not path.name.startswith(current)]
        return any(map(_is_locked, older))
    return any(not name.startswith(current) for name in _connection_names())


def _compare(mine: Badge, others: list[Badge]) -> str | None:
    if any(other.key != mine.key for other in others):
        raise ImproperlyConfigured(
            "Another process serves this database with a different SECRET_KEY, so each would sign "
            "out the other's players. Give them all the same SECRET_KEY."
        )
    if others and any(each.redis == "alone" for each in (mine, *others)):
        return (
            "Another process serves this database, and REDIS_URL is not set on both. Moves will "
            "show up to half a second late, table talk will not cross, and each will count its "
            "own rate limits. Give them all the same REDIS_URL."
        )
    if any(other.site != mine.site for other in others):
        return (
            "Another process serves this database with a different BATAK_URL, so Redis takes them "
            "for two sites. Give them all the same BATAK_URL."
        )
    return None


def _connection_names() -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT DISTINCT application_name FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name LIKE 'batak-%'"
        )
        return [name for (name,) in cursor.fetchall()]


def _name_connections(name: str) -> None:
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
    options = connection.settings_dict["OPTIONS"]
    options["application_name"] = name
    options.setdefault("options", _SERVING_OPTIONS)
    connection.ensure_connection()  # The pool keeps it open.


def _badge_folder() -> Path:
    folder = Path(f"{connection.settings_dict['NAME']}-processes")
    folder.mkdir(exist_ok=True)
    return folder


def _locked_files() -> list[str]:
    """Deletes those of processes that have ended."""
    names = []
    for path in _badge_folder().iterdir():
        if _is_locked(path):
            names.append(path.name)
        else:
            path.unlink()
    return names


def _is_locked(path: Path) -> bool:
    with path.open("ab") as file:
        # Shared, so that two who look at once do not take each other for its owner.
        return not locks.lock(file, locks.LOCK_SH | locks.LOCK_NB)


def _lock_file(name: str) -> None:
    _held_open.append((_badge_folder() / name).open("ab"))
    locks.lock(_held_open[-1], locks.LOCK_EX)
