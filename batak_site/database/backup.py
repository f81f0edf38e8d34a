"""A consistent copy of an SQLite database that is in use."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path


class BackupError(Exception):
    """Its message is for the operator."""


def back_up(database: Path, target: Path, *, overwrite: bool) -> None:
    """`target` appears whole or not at all, readable only by its owner."""
    try:
        _require_free(database, target, overwrite)
        descriptor, name = tempfile.mkstemp(".partial", ".batak-", target.parent)  # Mode 600.
        os.close(descriptor)
        draft = Path(name)
        try:
            _copy(database, draft)
            _publish(draft, target, overwrite)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError:
        raise BackupError(f"{target} exists. Add --overwrite to replace it.") from None
    except OSError as error:
        raise BackupError(f"Cannot write {target} ({error.strerror}).") from error
    except sqlite3.Error as error:
        raise BackupError(f"Cannot copy {database} to {target} ({error}).") from error


def _require_free(database: Path, target: Path, overwrite: bool) -> None:
    if not database.is_file() or not database.stat().st_size:
        raise BackupError(f"There is no database at {database}. Check BATAK_DATA_DIR.")
    if target.is_dir():
        raise BackupError(f"{target} is a folder. Name a file, such as {target / 'copy.db'}.")
    live = {Path(f"{database.resolve()}{ending}") for ending in ("", "-wal", "-shm")}
    # SQLite would apply another database's log to the copy, and so spoil it.
    if target.resolve() in live or Path(f"{target}-wal").exists():
        raise BackupError(f"{target} belongs to a database in use. Choose another name.")
    if target.exists() and not overwrite:
        raise FileExistsError


def _copy(database: Path, draft: Path) -> None:
    with (
        closing(sqlite3.connect(database, timeout=20)) as source,
        closing(sqlite3.connect(draft)) as copy,
    ):
        copy.execute("PRAGMA journal_mode=OFF")  # A failed draft is thrown away whole.
        # In one step, so it reads one snapshot. In several, each move would restart it.
        source.backup(copy)
    with closing(sqlite3.connect(draft)) as copy:
        copy.execute("PRAGMA journal_mode=DELETE")  # One file, which opens on a read-only disk.
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise BackupError(f"{database} is damaged: {' '.join(verdict.split())}")
    with draft.open("rb+") as file:
        os.fsync(file.fileno())


def _publish(draft: Path, target: Path, overwrite: bool) -> None:
    if overwrite:
        draft.replace(target)
    else:
        try:
            os.link(draft, target)  # Unlike a rename, it fails if the name has been taken since.
        except OSError:
            if os.path.lexists(target):
                raise FileExistsError from None
            draft.replace(target)  # This disk has no hard links.
    with suppress(OSError):  # Windows cannot sync a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
