import resource
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import WebSocketException

from tests.harness.client import Visitor
from tests.harness.server import BATAK, Server

COMMANDS = {
    "serve": [*BATAK, "serve", "--port", "{port}"],
    "runserver": [*BATAK, "runserver", "--noreload", "127.0.0.1:{port}"],
    "daphne": [sys.executable, "-m", "daphne", "-p", "{port}", "batak_site.asgi:application"],
}


def limited(ulimit, command="serve", **settings):
    shell = ["sh", "-c", f'ulimit {ulimit} && exec "$@"', "sh"]
    return Server({"BATAK_PAUSE_SCALE": 0, **settings}, command=[*shell, *COMMANDS[command]])


def lobby_sockets(server, most, stack):
    """How many of them the server accepts."""
    visitor, opened = Visitor(server.url), 0
    with suppress(WebSocketException, ConnectionError):
        while opened < most:
            stack.callback(visitor.open_socket("/ws/lobby/").close)
            opened += 1
    return opened


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_a_low_soft_limit_is_raised(command):
    with limited("-Sn 100", command, BATAK_MAX_TABLES=20) as server, ExitStack() as sockets:
        assert lobby_sockets(server, 120, sockets) == 120
        assert "files" not in server.log.replace("staticfiles", "")


@pytest.mark.slow
def test_at_a_hard_limit_the_operator_is_told_once_and_running_matches_go_on():
    with limited("-n 128") as server:
        player = Visitor(server.url)
        page = player.connect(player.open_table(deals=1))
        with ExitStack() as sockets:
            assert 40 < lobby_sockets(server, 128, sockets) < 128
            for _ in range(10):
                lobby_sockets(server, 3, sockets)
            page.send("start")
            page.play_until().close()
        deadline = time.monotonic() + 30
        while "BATAK_MAX_TABLES is 1000" not in server.log and time.monotonic() < deadline:
            time.sleep(0.05)
        server.wait_until_idle()
        assert "data-play-bots" in player.get("/")
        assert server.log.count("128 files, enough for about 12 full tables") == 1
        assert server.log.count("the limit on open files is 128") == 1


@pytest.mark.slow
def test_macos_and_windows_get_as_much_as_they_allow():
    script = f"""
import resource, sys
from batak_site.server.open_files import raise_limit

def as_on_macos(_, limits):
    if limits[0] > 10240:
        raise ValueError("current limit exceeds maximum limit")

resource.getrlimit = lambda _: (256, {resource.RLIM_INFINITY})
resource.setrlimit = as_on_macos
print(raise_limit())
sys.modules["resource"] = None
print(raise_limit())
"""
    macos, windows = map(int, subprocess.check_output([sys.executable, "-c", script]).split())
    assert 8192 < macos <= 10240
    assert windows == 512
