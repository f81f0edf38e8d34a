"""Asking the database whether it would take a move."""

import errno
import shutil
from pathlib import Path

from django.db import connection

from tables.models import Table

# In bytes. Both databases rewrite space that they already have, so a small write proves nothing.
LEAST_FREE = 256 * 1024


def try_writing() -> None:
    """Matches no row. Unlike a read, it fails on a locked file and on a read-only server."""
    Table.objects.filter(pk=0).update(version=0)


def try_growing() -> None:
    """Raises the database's error, or OSError, unless its disk takes a write and has space."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            if shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free < LEAST_FREE:
                raise OSError(errno.ENOSPC, "The database's disk is full.")
            # Writes the first page again. A quota or a disk turned read-only shows only then.
            cursor.execute("PRAGMA user_version = 0")
            return
        cursor.execute("SELECT has_database_privilege(current_database(), 'TEMPORARY')")
        if cursor.fetchone()[0]:
            # Its file is emptied at each commit, and so has to grow every time.
            cursor.execute("CREATE TEMP TABLE IF NOT EXISTS probe (kb text) ON COMMIT DELETE ROWS")
            cursor.execute(
                "INSERT INTO probe SELECT repeat('x', 1024) FROM generate_series(1, %s)",
                [LEAST_FREE // 1024],
            )


def means_full_disk(error: Exception) -> bool:
    cause = error.__cause__
    return (
        getattr(error, "errno", None) == errno.ENOSPC
        or getattr(cause, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(cause, "sqlstate", None) == "53100"
    )
