import time
from urllib.error import HTTPError

import pytest

from tables.rules.record import read_record, replay
from tests.harness.client import Visitor
from tests.harness.gathering import four_visitors, gather, settle, to_act
from tests.harness.server import Server


@pytest.fixture(scope="module")
def hasty_site():
    with Server({"BATAK_PAUSE_SCALE": 0, "BATAK_CLOCK_SCALE": 0.05}) as server:
        yield server


def record_when_over(visitor, code):
    for _ in range(600):
        try:
            return visitor.record(code)
        except HTTPError:
            time.sleep(0.1)
    raise AssertionError("The match did not end.")


@pytest.mark.serial
def test_four_sockets_at_one_deadline_make_one_move_and_it_is_the_selection(hasty_site):
    _, pages = gather(four_visitors(hasty_site.url))
    page = to_act(pages)
    version = page.version
    page.send("select", move="20", version=version)
    settle([page], version + 1)
    assert page.version == version + 1
    assert "“13” was chosen" in page.fragments["news"]


def test_a_rated_table_that_nobody_ever_opens_finishes_by_itself(hasty_site):
    visitor = Visitor(hasty_site.url).sign_up("Absent")
    record = record_when_over(visitor, visitor.play_rated_bots("classic"))
    assert replay(read_record(record)).winner is not None
    assert len(record["deals"][0]["automatic"]) >= 14


def test_a_match_ends_after_every_socket_closes(hasty_site):
    visitors = four_visitors(hasty_site.url)[:2]
    code, pages = gather(visitors)
    for page in pages:
        page.close()
    assert replay(read_record(record_when_over(visitors[0], code))).winner is not None


def test_play_resumes_from_the_last_move_after_the_server_is_killed():
    with Server({"BATAK_PAUSE_SCALE": 0}) as server:
        visitor = Visitor(server.url)
        code = visitor.sign_up("Patient").play_rated_bots("classic")
        before = visitor.connect(code).play_until(lambda page: page.legal and len(page.hand) == 9)
        server.kill()
        server.start()
        after = visitor.connect(code)
        assert (after.version, after.fragments) == (before.version, before.fragments)
        after.play_until()
        assert list(replay(read_record(visitor.record(code))).totals) == after.totals


def test_a_lead_sent_at_once_waits_until_the_finished_trick_has_been_seen():
    with Server() as server:
        _, pages = gather(four_visitors(server.url))
        while "taker" not in pages[0].attributes:
            sent_last_card = time.monotonic()
            to_act(pages).move()
            settle(pages, pages[0].version + 1)
        to_act(pages).move()
        settle(pages, pages[0].version + 1)
        assert time.monotonic() - sent_last_card > 1
