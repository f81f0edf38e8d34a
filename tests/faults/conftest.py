import pytest

from tests.faults.checks import Evidence
from tests.faults.crowd import Crowd
from tests.faults.history import database_with_history
from tests.faults.starvation import Starvation
from tests.faults.workers import Site
from tests.harness.services import PostgreSQL, Redis


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """A PostgreSQL that only these tests use, since they stop it, and a database to copy."""
    with PostgreSQL(durable=False) as postgresql:
        yield postgresql, database_with_history(postgresql, tmp_path_factory.mktemp("faults"))


@pytest.fixture
def play_through(migrated, request):
    """Gather a crowd, call `fault(site, crowd)`, let the matches end, and return the evidence."""
    postgresql, template = migrated

    def play_through(fault, *, doubles=False, command=None, patience=60):
        url = postgresql.new_database(copy_of=template)
        with (
            Redis() as redis,
            Site(postgresql, redis, url, command) as site,
            Starvation(site.workers) as starvation,
            Crowd(site, doubles) as crowd,
        ):
            request.addfinalizer(lambda: print(site.logs))  # pytest shows this when a test fails.
            crowd.gather()
            fault(site, crowd)
            crowd.play_out(patience)
            evidence = Evidence(site, crowd, starvation)
        print(evidence)
        assert all(page.acknowledged for page in crowd.pages if page.seat is not None)
        return evidence

    yield play_through
    if postgresql.process is None:
        postgresql.start()
