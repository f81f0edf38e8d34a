import pytest

from tests.harness.server import Server


@pytest.fixture(scope="package")
def site():
    with Server({"BATAK_PAUSE_SCALE": 0}) as server:
        yield server
