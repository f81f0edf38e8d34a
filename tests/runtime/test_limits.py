"""The limits on sockets and addresses, on a real server behind a trusted proxy's header."""

from contextlib import ExitStack, closing, suppress
from urllib.error import HTTPError

import pytest
from websockets.exceptions import ConnectionClosed

from tables.runtime import allowance, socket_counts, sockets
from tests.harness.client import Visitor
from tests.harness.server import Server

MOST = 3


@pytest.fixture(scope="module")
def proxied():
    env = {"BATAK_TRUSTED_PROXIES": "127.0.0.1", "BATAK_MAX_PER_ADDRESS": MOST}
    with Server({"BATAK_PAUSE_SCALE": 0, **env}) as server:
        yield server
        assert "BATAK_TRUSTED_PROXIES" not in server.log


def last_words(socket):
    """The frames that are still to come, and the code with which the server then closes."""
    frames = []
    while len(frames) < 200:
        try:
            frames.append(socket.recv(10))
        except ConnectionClosed as closed:
            return frames, closed.rcvd and closed.rcvd.code
        assert frames.count(sockets.HEARTBEAT) < 3, "The socket stayed open."
    raise AssertionError("Every message was answered.")


def is_open(socket):
    return socket.ping().wait(10)


def test_a_flood_is_told_why_and_closed_and_the_table_plays_on(proxied):
    guest = Visitor(proxied.url)
    code = guest.play_bots("ihaleli")
    page = guest.connect(code).play_until(lambda page: page.legal)
    with suppress(ConnectionClosed):
        for _ in range(1000):
            page.socket.send("{}")
    frames, close_code = last_words(page.socket)
    assert close_code == sockets.TOO_FAST
    assert 'data-reason="TOO_FAST"' in frames[-1]
    assert sum('id="hand"' in frame for frame in frames) < allowance.BURST
    with closing(guest.connect(code)) as again:
        assert (again.version, again.legal) == (page.version, page.legal)


def test_the_lobby_closes_on_a_flood_too(proxied):
    socket = Visitor(proxied.url).open_socket("/ws/lobby/")
    with suppress(ConnectionClosed):
        for _ in range(200):
            socket.send(b"\0")
    assert last_words(socket)[1] == sockets.TOO_FAST


def test_a_page_that_selects_and_moves_twice_with_no_pause_is_never_too_fast(proxied):
    guest = Visitor(proxied.url)
    with closing(guest.connect(guest.play_bots("ihaleli"))) as page:
        sent = 0
        while page.play_until(lambda page: page.legal or page.phase == "over").legal:
            version, move = page.version, page.legal[0]
            for type in ("select", "move", "move"):
                page.send(type, move=move, version=version)
                sent += 1
            page.wait_for(lambda page, version=version: page.version > version)
        assert sent > 4 * allowance.BURST
        assert not any("TOO_FAST" in frame for frame in page.frames)


def test_time_and_turns_each_fill_an_allowance_but_not_past_its_burst():
    bucket = allowance.Allowance()
    assert all(bucket.spend(100, turn) for turn in range(5000) for _ in range(allowance.EACH_TURN))
    assert all(bucket.spend(100 + tick / 4, 5000) for tick in range(5000))
    assert sum(bucket.spend(9000, 9000) for _ in range(500)) == allowance.BURST


def test_a_players_oldest_socket_makes_way_for_the_newest(proxied):
    guest = Visitor(proxied.url, address="192.0.2.1")
    code = guest.play_bots()
    with ExitStack() as stack:
        first = stack.enter_context(closing(guest.connect(code)))
        for _ in range(socket_counts.MOST_FOR_A_PLAYER - 1):
            other = stack.enter_context(closing(guest.connect(code)))
        assert is_open(first.socket)
        newest = stack.enter_context(closing(guest.connect(code)))
        assert last_words(first.socket)[1] == sockets.DISPLACED
        assert is_open(other.socket)
        assert len(newest.play_until(lambda page: page.legal).hand) == 13


def test_sockets_with_no_cookie_count_by_network_and_this_machine_is_exempt(proxied):
    with ExitStack() as stack:

        def watch(address):
            socket = Visitor(proxied.url, address=address).open_socket("/ws/lobby/")
            stack.enter_context(closing(socket)).recv(10)
            return socket

        spared = [watch("2001:db8:0:2::1"), *(watch(None) for _ in range(MOST + 1))]
        oldest, *rest = [watch(f"2001:db8:0:1::{number}") for number in range(MOST + 1)]
        assert last_words(oldest)[1] == sockets.DISPLACED
        assert all(map(is_open, spared + rest))


def test_a_closed_socket_frees_its_place_and_leaves_nothing_behind():
    held = socket_counts.SocketCounts()
    for socket in range(100):
        assert held.add(socket, 7, None) is None
        held.discard(socket)
    assert not any(vars(held).values())


def test_a_forged_hop_does_not_earn_an_address_more_tables(proxied):
    for number in range(MOST):
        Visitor(proxied.url, address=f"198.51.100.{number}, 192.0.2.2").play_bots()
    with pytest.raises(HTTPError, match="429") as refusal:
        Visitor(proxied.url, address="127.0.0.1, 192.0.2.2").play_bots()
    assert "Too many tables have been opened" in refusal.value.read().decode()
    assert Visitor(proxied.url, address="192.0.2.3").play_bots()
