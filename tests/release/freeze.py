"""Has a release make its own fixtures: python -m tests.release.freeze CHECKOUT

CHECKOUT is a checkout of the release in which `uv sync` has been run. The fixtures go to a folder
here that is named after its commit. A release is frozen once: its fixtures are never edited.
"""

import argparse
import re
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from tests.harness.server import site_environment
from tests.harness.services import PostgreSQL

HERE = Path(__file__).parent
SECRET_KEY = "the key of a site that exists only in tests"


def freeze(checkout, scratch):
    def run(*command, **settings):
        environment = site_environment(scratch, {"SECRET_KEY": SECRET_KEY, **settings})
        environment["PYTHONDONTWRITEBYTECODE"] = "1"
        return subprocess.check_output(command, cwd=checkout, env=environment, encoding="utf-8")

    python = checkout / ".venv/bin/python"
    folder = HERE / run("git", "rev-parse", "--short=7", "HEAD").strip()
    run(python, "-m", "batak_site", "migrate")
    files = {
        "site.json": run(python, HERE / "make_site.py"),
        "names.txt": run(python, HERE / "names.py", "list"),
        "interface.txt": run(python, HERE / "interface.py"),
    }
    with closing(sqlite3.connect(scratch / "batak.db")) as database:
        files["sqlite.sql"] = "\n".join(database.iterdump()) + "\n"
    with PostgreSQL(durable=False) as server:
        run(python, "-m", "batak_site", "migrate", DATABASE_URL=server.url)
        schema = run("pg_dump", "--schema-only", "--no-owner", server.url)
    # Comments, psql's own commands, and settings that differ between versions of PostgreSQL.
    files["postgresql-schema.sql"] = re.sub(r"(?m)^((--|\\|SET |SELECT ).*)?\n", "", schema)
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, metavar="CHECKOUT")
    with tempfile.TemporaryDirectory() as scratch:
        freeze(parser.parse_args().checkout.resolve(), Path(scratch))
