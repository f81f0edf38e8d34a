"""More sockets must buy no more of the process."""

import asyncio
from contextlib import ExitStack, closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tables.board import panels
from tables.board.scene import Scene
from tables.runtime import allowance, audiences, capacity
from tables.runtime.allowance import Allowance, Bucket
from tables.steps import seating
from tables.steps.pace import Moment
from tests.harness.client import Visitor
from tests.harness.server import Server
from tests.steps.test_seating import hosted


@pytest.fixture(autouse=True)
def _full_shares(monkeypatch):
    for name in ("_shared_messages", "_shared_openings"):
        share = getattr(allowance, name)
        monkeypatch.setattr(allowance, name, Bucket(share.most, share.each_second))


def test_a_crowd_gets_few_messages_through_and_a_player_beside_it_gets_all():
    crowd, player, heard = [Allowance() for _ in range(400)], Allowance(), 0
    for tick in range(300):
        now = 100 + tick * 0.21
        heard += sum(each.process_can_afford(now) for each in crowd)
        assert all(player.process_can_afford(now) for _ in range(allowance.EACH_TURN))
        player.note_move()
    assert heard < 400 * 300 / 4


def test_a_crowd_waits_to_reconnect_and_a_player_does_not(monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    async def reconnect():
        crowd = [await allowance.may_open(None) for _ in range(2000)]
        return sum(crowd), await allowance.may_open(10**9)

    monkeypatch.setattr(allowance.asyncio, "sleep", sleep)
    monkeypatch.setattr(allowance, "time", type("Stopped", (), {"monotonic": lambda: 100}))
    assert asyncio.run(reconnect()) == (660, True)
    assert waits[:600] == [0] * 600 and len(waits) == 2000


def test_strangers_share_one_rendering_of_the_waiting_room(monkeypatch):
    rendered = []
    monkeypatch.setattr(panels, "waiting_room", lambda *arguments: rendered.append(arguments) or "")
    scene = Scene(hosted(2))
    for player_id in (None, *range(1, 400)):
        scene.fragments(player_id, "en", Moment(0))
    assert len(rendered) == 3


def test_watching_ended_tables_does_not_fill_the_site(settings, monkeypatch):
    settings.BATAK_MAX_TABLES = 1
    monkeypatch.setattr(capacity, "_running", 0)
    audience = audiences.enter("viewer", seating.close(hosted(2)))
    full = capacity.is_full()
    audiences.leave("viewer", audience)
    assert not full and not audiences.ended


@pytest.mark.parametrize("message", ["x", '{"type": "hint"}', '{"type": "next"}'])
def test_a_spectators_refusal_is_only_a_notice(site, message):
    code = Visitor(site.url).open_table()
    with ExitStack() as stack:
        page = stack.enter_context(closing(Visitor(site.url).connect(code)))
        page.socket.send(message)
        assert page.refusal() in ("MALFORMED", "WATCHING")
        assert len(page.frames[-1]) < 300


@pytest.mark.slow
def test_a_crowd_is_left_unread_while_a_player_plays_on():
    with Server({"BATAK_PAUSE_SCALE": 0}) as server, ExitStack() as stack:
        player = Visitor(server.url)
        code = player.open_table(deals=1)
        crowd = [Visitor(server.url).connect(code, close_timeout=0) for _ in range(60)]
        for page in crowd:
            stack.enter_context(closing(page))
        for _ in range(allowance.BURST - 10):
            for page in crowd:
                page.socket.send("x")
        page = stack.enter_context(closing(player.connect(code)))
        page.send("start")
        page.play_until()
        heard = "".join(frame for each in crowd for frame in unread(each.socket))
        assert 'data-reason="TOO_FAST"' in heard
        assert heard.count('data-reason="MALFORMED"') < 60 * (allowance.BURST - 10)


def unread(socket):
    with suppress(TimeoutError, ConnectionClosed):
        while True:
            yield socket.recv(0)
