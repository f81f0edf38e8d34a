"""Throw-away databases: SQLite files, or new databases on the PostgreSQL server of DATABASE_URL."""

import os
import secrets
from contextlib import contextmanager

import django
from django.conf import settings
from django.db import connection

from batak_site.server import environment


def set_up_django():
    """With the tests' settings, which leave the shell's own data and Redis alone."""
    url = os.environ.get("DATABASE_URL", "").strip()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.harness.settings"
    folder = settings.BATAK_DATA_DIR
    if url.startswith(("postgres", "psql", "pgsql")):
        os.environ["DATABASE_URL"] = url
        settings.DATABASES["default"] = environment.database(folder)
        settings.DATABASES["default"].setdefault("OPTIONS", {}).pop("pool", None)
        # The database that the URL names is never opened.
        settings.DATABASES["default"]["NAME"] = "postgres"
    django.setup()


@contextmanager
def new_database():
    """Connects to a migrated database under a new name, yields the name, and drops it after."""
    name, earlier = f"batak_scale_{secrets.token_hex(6)}", connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        name = str(settings.BATAK_DATA_DIR / name)
    connection.settings_dict["TEST"]["NAME"] = name
    connection.creation.create_test_db(verbosity=0, serialize=False)
    try:
        yield name
    finally:
        connect_to(name)  # Django drops whichever database is connected.
        connection.creation.destroy_test_db(earlier, verbosity=0)


def connect_to(name):
    connection.close()
    connection.settings_dict["NAME"] = name
