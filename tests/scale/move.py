"""Times `batak backup` and `batak import_sqlite` on a large site: python -m tests.scale.move"""

import os
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psycopg

from tests.harness.server import BATAK, site_environment
from tests.harness.services import PostgreSQL

MATCHES, PLAYERS, DEALS = 100_000, 10_000, 8
_FILL = f"from tests.scale.fill import Size, fill; fill(Size({MATCHES}, {PLAYERS}))"
# `fill` leaves out the deals, which no list reads but which are most of a real database.
_ADD_DEALS = f"""
WITH RECURSIVE deal(number) AS (SELECT 1 UNION SELECT number + 1 FROM deal WHERE number < {DEALS})
INSERT INTO tables_playeddeal (table_id, number, moves, automatic)
SELECT id, number, '5 pass pass pass S{" HA" * 52}', '[]' FROM tables_table CROSS JOIN deal
WHERE finished_at IS NOT NULL
"""


def run(folder, *words, **settings):
    """Its wall time, processor time and peak memory, as text."""
    began = time.monotonic()
    with subprocess.Popen([*BATAK, *words], env=site_environment(folder, settings)) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    wall, cpu = time.monotonic() - began, usage.ru_utime + usage.ru_stime
    return f"{words[0]}: {wall:.0f} s, {cpu:.0f} s of CPU, {usage.ru_maxrss / 1024:.0f} MB"


def main():
    with tempfile.TemporaryDirectory() as name, PostgreSQL() as postgresql:
        folder, copy = Path(name), Path(name) / "copy.db"
        run(folder, "migrate", "-v0")
        run(folder, "shell", "-v0", "-c", _FILL)
        with closing(sqlite3.connect(folder / "batak.db")) as database:
            database.executescript(_ADD_DEALS)
        print(run(folder, "backup", copy))
        print(run(folder, "import_sqlite", copy, DATABASE_URL=postgresql.url))
        with psycopg.connect(postgresql.url) as database:
            (deals,) = database.execute("SELECT count(*) FROM tables_playeddeal").fetchone()
        assert deals == MATCHES * DEALS


if __name__ == "__main__":
    main()
