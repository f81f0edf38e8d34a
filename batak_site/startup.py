"""Brings the data folder up to date, doing nothing slow when it already is."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from batak_site.environment import exclusive_use


def migrate_database() -> None:
    try:
        with exclusive_use(settings.BATAK_DATA_DIR):
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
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
