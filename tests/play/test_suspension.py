"""A match alone with bots, on a real server, as its pages go out of sight in every way."""

import json
import time
from contextlib import closing

import pytest

from tables.runtime.sight import QUESTION
from tables.runtime.suspension import AFTER_HIDING
from tests.faults.crowd import wait_until
from tests.harness.client import TablePage, Visitor
from tests.harness.gathering import gather
from tests.harness.monitor import read_metrics
from tests.harness.server import Server

# A bid has 1.2 s, and the score stays for 1.4 s, which is longer than a page is trusted.
BRISK = {"BATAK_PAUSE_SCALE": 0.2, "BATAK_CLOCK_SCALE": 0.1}


@pytest.fixture(scope="module")
def brisk_site():
    with Server(BRISK) as server:
        yield server


class SightedPage(TablePage):
    """It answers the server's question for as long as the test reads from it."""

    def __init__(self, visitor, code, visible=True):
        super().__init__(visitor.open_socket(f"/ws/t/{code}/", query=f"&visible={visible}".lower()))
        self.visible = visible
        self.receive()

    def receive(self, timeout=30):
        if (frame := super().receive(timeout)) == QUESTION:
            self.show(self.visible)
        return frame

    def show(self, visible):
        self.visible = visible
        self.send("sight", visible=visible)
        return self


def waits(page):
    return "suspended" in page.attributes


def runs(page):
    return not waits(page)


def timed_out(page):
    return "Time ran out" in page.fragments["news"]


def at_my_turn(server):
    guest = Visitor(server.url)
    code = guest.play_bots()
    return guest, code, SightedPage(guest, code).play_until(lambda page: page.legal)


def await_suspension(server, code):
    suspended = f"SELECT 1 FROM tables_table WHERE code = '{code}' AND suspended_at IS NOT NULL"
    wait_until(lambda: server.sql(suspended), "the match to wait")


@pytest.mark.parametrize("way", ["hidden", "closed", "frozen"])
@pytest.mark.serial
def test_out_of_sight_it_waits_for_a_spectator_too_and_no_move_is_made(brisk_site, way):
    guest, code, page = at_my_turn(brisk_site)
    turn = page.attributes["turn"]
    if way != "frozen":
        page.show(False) if way == "hidden" else page.close()
    stranger = Visitor(brisk_site.url)
    stranger.open_table()  # So that the server knows them as a player.
    with closing(SightedPage(stranger, code)) as spectator:
        spectator.wait_for(waits).show(False).show(True).send("resume")
        assert spectator.refusal() == "WATCHING"
        assert (waits(spectator), "left" in spectator.attributes) == (True, False)
        back = SightedPage(guest, code) if way == "closed" else page.show(True).wait_for(waits)
        assert back.wait_for(runs).attributes["turn"] == turn
        spectator.wait_for(runs)
        # In sight, the clock runs as ever.
        back.wait_for(timed_out).close()


@pytest.mark.serial
def test_a_frozen_page_comes_back_to_the_score(brisk_site):
    guest = Visitor(brisk_site.url)
    code = guest.play_bots("ihaleli")
    with closing(SightedPage(guest, code)) as page:
        page.play_until(lambda page: page.legal and len(page.hand) == 1)
        page.move()
        await_suspension(brisk_site, code)
    with closing(SightedPage(guest, code)) as page:
        assert (page.phase, waits(page)) == ("scored", False)
        page.wait_for(lambda page: page.phase == "bid")


def test_it_runs_while_any_page_is_in_sight_and_a_plain_socket_always_is(brisk_site):
    guest, code, page = at_my_turn(brisk_site)
    with closing(page), closing(guest.connect(code)) as plain:
        seen = len(plain.frames)
        page.show(False)
        plain.wait_for(lambda page: 'data-send="back"' in page.fragments["choices"])
        assert not any("suspended" in frame or frame == QUESTION for frame in plain.frames[seen:])
        plain.close()
        page.wait_for(waits)


def test_a_hidden_page_that_reconnects_leaves_it_waiting(site):
    guest, code, page = at_my_turn(site)
    page.show(False).wait_for(waits).close()
    with closing(SightedPage(guest, code, visible=False)) as again:
        assert (waits(again), again.version) == (True, page.version)
        assert int(again.show(True).wait_for(runs).attributes["left"]) > 11_000


def test_a_table_with_company_never_waits(brisk_site):
    guests = [Visitor(brisk_site.url) for _ in range(2)]
    _, pages = gather(guests)
    for page in pages:
        page.send("sight", visible=False)
    pages[0].wait_for(timed_out)
    assert not any("suspended" in frame for frame in pages[0].frames)


@pytest.mark.serial
def test_hiding_and_showing_in_a_hurry_writes_nothing(site):
    _, _, page = at_my_turn(site)
    with closing(page):
        version = page.version
        for _ in range(10):
            page.show(False).show(True)
        time.sleep(2 * AFTER_HIDING)
        page.send("sight", visible="yes")
        assert page.refusal() == "MALFORMED"
        assert page.version == version


def test_a_pause_that_runs_out_unseen_makes_no_move(site):
    guest, code, page = at_my_turn(site)
    turn = page.attributes["turn"]
    page.send("pause")
    page.wait_for(lambda page: "break" in page.attributes)
    site.sql(f"UPDATE tables_table SET deadline = {time.time()} WHERE code = '{code}'")
    await_suspension(site, code)
    page.close()
    with closing(SightedPage(guest, code)) as back:
        assert (back.attributes["turn"], "break" in back.attributes) == (turn, False)
        assert int(back.attributes["left"]) > 11_000


def test_it_waits_after_a_kill_or_if_never_opened_and_closes_after_seven_days():
    with Server({"BATAK_PAUSE_SCALE": 0, "BATAK_CLOCK_SCALE": 0.02}) as server:
        guest = Visitor(server.url)
        unopened, code = guest.play_bots(), guest.play_bots()
        guest.connect(code).play_until(lambda page: page.legal)
        server.kill()
        moves = f"SELECT state FROM tables_table WHERE code = '{code}'"
        before = json.loads(server.sql(moves)[0][0])["moves"]
        server.start()
        for each in (unopened, code):
            await_suspension(server, each)
        assert json.loads(server.sql(moves)[0][0])["moves"] == before
        with closing(guest.connect(unopened)) as page:
            assert "owes-nonce" in page.attributes
        with closing(Visitor(server.url).connect(code)) as spectator:
            week_ago = time.time() - 7 * 24 * 60 * 60
            server.sql(f"UPDATE tables_table SET suspended_at = {week_ago} WHERE code = '{code}'")
            spectator.wait_for(lambda page: page.phase == "over")
            assert "waited 7 days" in spectator.fragments["next"]


def test_it_takes_no_room_and_goes_on_only_when_there_is_some():
    limits = {"BATAK_PAUSE_SCALE": 0, "BATAK_MAX_TABLES": 1, "BATAK_METRICS_TOKEN": "a" * 32}
    with Server(limits) as server:
        _, _, first = at_my_turn(server)
        first.show(False).wait_for(waits)
        wait_until(lambda: read_metrics(server)["batak_waiting_matches"] == 1, "the count")
        assert read_metrics(server)["batak_tables"] == 0
        other, code, _ = at_my_turn(server)
        assert first.show(True).refusal() == "NO_ROOM"
        first.move()
        assert (first.refusal(), waits(first)) == ("NO_ROOM", True)
        other.post(f"/t/{code}/leave/")
        assert first.wait_for(runs).legal


@pytest.mark.slow
@pytest.mark.serial
def test_it_runs_while_a_page_on_another_process_is_in_sight():
    settings = {"BATAK_PAUSE_SCALE": 0, "BATAK_CLOCK_SCALE": 0.3}
    with Server(settings) as first, Server(first.env | {"BATAK_DATA_DIR": first.data_dir}) as other:
        guest, code, phone = at_my_turn(first)
        guest.url = other.url
        laptop = SightedPage(guest, code)
        phone.show(False)
        laptop.wait_for(timed_out).play_until(lambda page: page.legal and page.phase == "play")
        turn = laptop.attributes["turn"]
        other.kill()
        assert phone.wait_for(lambda page: waits(page) and page.attributes["turn"] == turn)
        assert phone.show(True).wait_for(runs).legal == laptop.legal
