"""The release's site, put back on either database as the release left it."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import psycopg

FOLDER = Path(__file__).parent / "417cce3"
SITE = json.loads((FOLDER / "site.json").read_text(encoding="utf-8"))


def restore_sqlite(file):
    """As if the site had stopped long ago, but for what would by now have simply expired."""
    with closing(sqlite3.connect(file)) as database, database:
        database.executescript((FOLDER / "sqlite.sql").read_text(encoding="utf-8"))
        database.execute("UPDATE django_session SET expire_date = datetime('now', '+1 year')")
        database.execute(
            "UPDATE tables_table SET deadline = ? WHERE stage = 'seating' OR code = ?",
            [time.time() + 10 * 60, SITE["tables"]["break"]["code"]],
        )


def restore_postgresql(url, sqlite_file):
    """The rows of a file from `restore_sqlite`, in the schema that the release makes."""
    with closing(sqlite3.connect(sqlite_file)) as source, psycopg.connect(url) as target:
        target.execute((FOLDER / "postgresql-schema.sql").read_text(encoding="utf-8"))
        target.execute("SET TIME ZONE 'UTC'")
        tables = target.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        for (table,) in tables.fetchall():
            rows = source.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with target.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        for table, last in source.execute("SELECT name, seq FROM sqlite_sequence WHERE seq"):
            target.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
