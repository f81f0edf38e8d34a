"""Brings the database and the data folder up to date, doing nothing slow when they already are."""

import hashlib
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

from batak_site import peers
from batak_site.environment import exclusive_use

logger = logging.getLogger(__name__)

# Any number will do, as long as every release uses the same.
_ADVISORY_LOCK = int.from_bytes(b"batak")


def migrate_database() -> None:
    with _preparing_database():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            # Django's own, because `batak migrate` would wait for the turn that is held here.
            call_command(migrate.Command(), interactive=False, verbosity=0)


def join_other_processes(loop: AbstractEventLoop) -> None:
    with _preparing_database():
        warning = peers.join()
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
    stamp = Path(settings.STATIC_ROOT) / "sources.sha256"
    fingerprint = _fingerprint_static_sources()
    with exclusive_use(settings.BATAK_DATA_DIR):
        if stamp.exists() and stamp.read_text() == fingerprint:
            return
        stamp.parent.mkdir(exist_ok=True)
        stamp.unlink(missing_ok=True)
        # Without clear, collectstatic would keep a changed file whose source has an older date.
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(fingerprint)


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
