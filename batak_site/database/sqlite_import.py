"""Moves a site from an SQLite file into an empty PostgreSQL database, in one transaction.

Rows stream through COPY as SQLite stores them. dumpdata and loaddata would hold them all in memory,
save them one by one, and round times to the millisecond.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
from django.apps import apps
from django.db import DatabaseError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from batak_site.database.startup import database_turn, migrate_database

# `migrate` fills these in a new database.
_BOOKKEEPING = {"django_migrations", "django_content_type", "auth_permission"}


class CannotImportError(Exception):
    """Its message is for the operator."""


def import_site(file: Path) -> dict[str, int]:
    """Return how many rows each database table was given."""
    models = [
        model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy
    ]
    everything = ", ".join(_quoted(model._meta.db_table) for model in models)
    try:
        with _only_reader_of(file) as source:
            _require_this_release(source, file)
            with database_turn():
                _require_empty_target()
            migrate_database()
            with database_turn(), transaction.atomic(), connection.cursor() as cursor:
                # Nothing can arrive between the second look and the commit.
                cursor.execute(f"LOCK TABLE {everything}")
                _require_empty_target()
                # Content types and permissions too, since the admin's log names them by id.
                cursor.execute(f"TRUNCATE {everything}")
                counts = {model._meta.db_table: _copy_rows(source, model) for model in models}
                for model in models:
                    _continue_numbering(source, model)
                cursor.execute(f"ANALYZE {everything}")
    except DatabaseError as error:
        raise CannotImportError(f"Nothing was imported: {_first_line(error)}") from error
    return counts


@contextmanager
def _only_reader_of(file: Path) -> Iterator[sqlite3.Connection]:
    if not file.is_file():
        raise CannotImportError(f"There is no file at {file}.")
    try:
        with closing(sqlite3.connect(file, timeout=1)) as source:
            # The first read now fails if a site has the file open, and then keeps any site out.
            source.execute("PRAGMA locking_mode=EXCLUSIVE")
            yield source
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise CannotImportError(
                f"{file} is in use. Stop the site first, or its next moves would be left behind."
            ) from error
        raise CannotImportError(f"Cannot read {file} as a Batak database ({error}).") from error


def _require_this_release(source: sqlite3.Connection, file: Path) -> None:
    applied = set(source.execute("SELECT app, name FROM django_migrations"))
    known = set(MigrationLoader(None).graph.nodes)
    if applied - known:
        raise CannotImportError(f"{file} is from a newer release of Batak. Upgrade this one first.")
    if known - applied:
        raise CannotImportError(
            f"{file} is from an older release of Batak. "
            f"First run: DATABASE_URL=sqlite:///{file.absolute()} batak migrate"
        )


def _require_empty_target() -> None:
    with connection.cursor() as cursor:
        for table in sorted(set(connection.introspection.table_names(cursor)) - _BOOKKEEPING):
            cursor.execute(f"SELECT 1 FROM {_quoted(table)} LIMIT 1")
            if cursor.fetchone():
                raise CannotImportError(
                    f"The database {connection.settings_dict['NAME']} already has data, in "
                    f"{table}. Point DATABASE_URL at an empty one."
                )


def _copy_rows(source: sqlite3.Connection, model: type[Model]) -> int:
    table = _quoted(model._meta.db_table)
    columns = ", ".join(_quoted(str(field.column)) for field in model._meta.local_concrete_fields)
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL TIME ZONE 'UTC'")  # SQLite's times are UTC, and do not say so.
        try:
            with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in source.execute(f"SELECT {columns} FROM {table}"):
                    copy.write_row(row)
        except psycopg.Error as error:
            raise CannotImportError(
                f"Nothing was imported. PostgreSQL refused a row of {table}: {_first_line(error)}"
            ) from error
        return int(cursor.rowcount)


def _continue_numbering(source: sqlite3.Connection, model: type[Model]) -> None:
    """From the last id ever given, not the highest left: a cookie may name a deleted player."""
    table = model._meta.db_table
    last = source.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", [table]).fetchone()
    if last and last[0]:
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [_quoted(table), model._meta.pk.column, last[0]],
            )


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)


def _first_line(error: Exception) -> str:
    """The lines after it quote the row."""
    return str(error).partition("\n")[0]
