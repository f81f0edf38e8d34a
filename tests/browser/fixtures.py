import pytest

from tests.browser.driver import Player
from tests.harness.server import Server


@pytest.fixture(scope="session")
def site():
    """Bots answer at once, and people have the usual clock."""
    with Server(env={"BATAK_PAUSE_SCALE": 0}) as server:
        yield server


@pytest.fixture
def new_player(new_page, site):
    def arrive(language="en", server=site, **options):
        return Player(new_page(language, reduced_motion="reduce", **options), server.url)

    return arrive
