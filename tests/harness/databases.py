"""`pytest --postgresql`: the tests, and the servers that they start, use PostgreSQL and Redis."""

import os
import secrets

import psycopg
import pytest

# Set in the first process, and inherited by the workers.
POSTGRESQL, REDIS = "TESTS_POSTGRESQL_URL", "TESTS_REDIS_URL"


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="use a throw-away PostgreSQL")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    """Before pytest-django reads the settings."""
    if early_config.known_args_namespace.postgresql and POSTGRESQL not in os.environ:
        from tests.harness.services import PostgreSQL, Redis

        try:
            services = {POSTGRESQL: PostgreSQL(durable=False), REDIS: Redis()}
        except pytest.skip.Exception as missing:
            raise pytest.UsageError(missing.msg) from None
        for name, service in services.items():
            os.environ[name] = service.start().url


def pytest_configure(config):
    if POSTGRESQL in os.environ:
        # The tables' threads keep their connections, so the database could not be dropped.
        config.option.reuse_db = True


def new_database(server_url, copy_of=None):
    """The URL of a new database: empty, or a copy of the one at a URL that nobody is using."""
    name = f"batak_{secrets.token_hex(6)}"
    template = copy_of.rpartition("/")[2] if copy_of else "template0"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{server_url.rpartition('/')[0]}/{name}"
