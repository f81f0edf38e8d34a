"""Each way of starting the site serves pages and sockets, and sweeps from the start."""

import sys
import time
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from batak_site.assets.paths import PACKAGE_DIR
from tests.harness.client import Visitor
from tests.harness.server import Server

RUNSERVER = [sys.executable, PACKAGE_DIR.parent / "manage.py", "runserver", "{port}"]
DAPHNE = [sys.executable, "-m", "daphne", "--port", "{port}", "batak_site.asgi:application"]


def stored_version(server):
    return server.sql("SELECT version FROM tables_table")[0][0]


@pytest.mark.parametrize(
    ("command", "migrates"),
    [
        pytest.param(None, True, id="batak"),
        pytest.param(RUNSERVER, True, id="runserver", marks=pytest.mark.slow),
        pytest.param(DAPHNE, False, id="daphne", marks=pytest.mark.slow),
    ],
)
def test_a_restarted_server_moves_tables_on_before_any_request(command, migrates):
    with Server({"BATAK_PAUSE_SCALE": 0}, command=command, fresh=migrates) as server:
        player = Visitor(server.url).sign_up("Selin")
        player.connect(player.play_rated_bots()).play_until(lambda page: page.legal).close()
        server.stop()

        left_at = stored_version(server)
        server.sql("UPDATE tables_table SET deadline = 0")
        server.start()
        patience = time.monotonic() + 30
        while stored_version(server) == left_at and time.monotonic() < patience:
            time.sleep(0.05)
        assert stored_version(server) > left_at


@pytest.mark.parametrize("command", [None, DAPHNE], ids=["batak", "daphne"])
def test_a_bad_socket_is_turned_away_without_a_crash(command):
    with Server({"BATAK_PAUSE_SCALE": 0}, command=command) as server:
        guest = Visitor(server.url)
        code = guest.play_bots()
        with pytest.raises(InvalidStatus, match="403"):
            guest.connect(code, origin="http://127.0.0.1:1")
        with pytest.raises(InvalidStatus, match="403"):
            guest.open_socket("/ws/nowhere/")
        with closing(guest.connect(code)) as page, pytest.raises(ConnectionClosed):
            page.socket.send("x" * 4097)
            page.wait_for(lambda page: False, timeout=20)
        with closing(guest.connect(code)) as page:
            assert len(page.play_until(lambda page: page.legal).hand) == 13
