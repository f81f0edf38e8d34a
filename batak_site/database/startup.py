"""Brings the database and the data folder up to date, doing nothing slow when they already are."""

import hashlib
import json
import logging
from asyncio import AbstractEventLoop
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from batak_site.database import peers
from batak_site.server.environment import STATIC_DISPOSABLE, STATIC_STAMP, exclusive_use
from tables.store.signals import older_process_sought

logger = logging.getLogger(__name__)

# Any number will do, as long as every release uses the same.
_ADVISORY_LOCK = int.from_bytes(b"batak")
_MANIFEST = "staticfiles.json"


def migrate_database() -> None:
    with _preparing_database():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            # Django's own, because `batak migrate` would wait for the turn that is held here.
            call_command(migrate.Command(), interactive=False, verbosity=0)


def join_other_processes(loop: AbstractEventLoop) -> None:
    with _preparing_database():
        warning = peers.join()
    older_process_sought.connect(peers.older_one_serves)
    if warning:
        # Once it is serving: `batak` run twice by mistake should speak only of the busy port.
        loop.call_soon_threadsafe(loop.call_later, 1, logger.warning, warning)


@contextmanager
def database_turn() -> Iterator[None]:
    """Make the processes of one database take turns, on whichever hosts they are."""
    if connection.vendor == "sqlite":
        with exclusive_use(Path(connection.settings_dict["NAME"]).parent):
            yield
        return
    driver = connection.Database  # type: ignore[attr-defined]
    # Not from the pool, which would hide why it cannot connect, and keep the lock after a failure.
    with connection.wrap_database_errors:
        holder = driver.connect(**connection.get_connection_params(), autocommit=True)
    with closing(holder):
        with connection.wrap_database_errors:
            holder.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield


@contextmanager
def _preparing_database() -> Iterator[None]:
    try:
        with database_turn():
            yield
    except (DatabaseError, OSError) as error:
        name = connection.settings_dict["NAME"]
        reason = str(error).partition("\n")[0]
        raise ImproperlyConfigured(f"Cannot use the database {name}: {reason}") from error
    finally:
        connection.close()


def collect_changed_static_files() -> None:
    """Hash and compress the static files, unless these very files were collected last time."""
    with own_static_files():
        pass


@contextmanager
def own_static_files() -> Iterator[None]:
    """Meanwhile the static folder holds this release's files, and no other release can clear it."""
    root, fingerprint = Path(settings.STATIC_ROOT), _fingerprint_static_sources()
    stamp = root / STATIC_STAMP
    try:
        with exclusive_use(settings.BATAK_DATA_DIR):
            if not (stamp.exists() and stamp.read_text() == fingerprint and _is_whole(root)):
                root.mkdir(exist_ok=True)
                stamp.unlink(missing_ok=True)
                (root / _MANIFEST).unlink(missing_ok=True)  # A full disk may have cut it short.
                # Without clear, it would keep a changed file whose source has an older date.
                call_command("collectstatic", interactive=False, clear=True, verbosity=0)
                (root / STATIC_DISPOSABLE).touch()
                stamp.write_text(fingerprint)
            yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep the static files in {root} ({error.strerror})."
        ) from error


def _is_whole(root: Path) -> bool:
    manifest = root / _MANIFEST
    listed = json.loads(manifest.read_bytes())["stats"] if manifest.exists() else [manifest]
    return all((root / name).exists() for name in listed)


def _fingerprint_static_sources() -> str:
    sources = sorted(
        (name, storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([".*", "*~"])
    )
    digest = hashlib.sha256(str(settings.STORAGES["staticfiles"]).encode())
    for name, path in sources:
        digest.update(name.encode() + hashlib.sha256(Path(path).read_bytes()).digest())
    return digest.hexdigest()
