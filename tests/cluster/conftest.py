import pytest

from tests.harness.services import PostgreSQL, Redis


@pytest.fixture(scope="package")
def postgresql():
    with PostgreSQL(durable=False) as running:
        yield running


@pytest.fixture(scope="package")
def redis():
    with Redis() as running:
        yield running
