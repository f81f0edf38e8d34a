import sys

import pytest

from tests.harness.server import Server

DAPHNE = [sys.executable, "-m", "daphne", "-v0", "--port", "{port}", "batak_site.asgi:application"]
_SETTINGS = {"BATAK_PAUSE_SCALE": 0, "EMAIL_URL": "consolemail://"}


@pytest.fixture(scope="package")
def site():
    with Server(_SETTINGS) as server:
        yield server


@pytest.fixture(scope="package")
def daphne():
    with Server(_SETTINGS, command=DAPHNE) as server:
        yield server


@pytest.fixture(params=["site", "daphne"])
def either(request):
    return request.getfixturevalue(request.param)
