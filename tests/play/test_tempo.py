import time

import pytest

from tests.harness.client import Visitor
from tests.harness.gathering import gather
from tests.harness.server import Server


def at_my_turn(visitor, code):
    return visitor.connect(code).play_until(lambda page: page.legal)


def pause(page):
    page.send("pause")
    return page.wait_for(lambda page: "break" in page.attributes)


def test_a_break_bars_moves_and_hints_and_only_its_player_ends_it(site):
    guest = Visitor(site.url)
    code = guest.play_bots()
    page = pause(at_my_turn(guest, code))
    assert 590_000 < int(page.attributes["break"]) <= 600_000
    assert not page.legal
    assert not {"left", "mine"} & set(page.attributes)
    page.move("3")
    assert page.refusal() == "ON_BREAK"
    page.send("hint")
    assert page.refusal() == "ON_BREAK"

    spectator = Visitor(site.url).connect(code)
    assert "break" in spectator.attributes
    spectator.send("resume")
    assert spectator.refusal() == "WATCHING"
    page.send("resume")
    assert int(page.wait_for(lambda page: page.legal).attributes["left"]) > 11_000


def test_nobody_sets_the_tempo_for_another_person(site):
    _, pages = gather([Visitor(site.url), Visitor(site.url)])
    page = pages[0].wait_for(lambda page: page.phase == "bid")
    assert "bots" not in page.attributes
    for type in ("pause", "speed"):
        page.send(type, fast=True)
        assert page.refusal() == "NOT_ALONE"


def test_the_speed_is_stored_and_must_be_true_or_false(site):
    guest = Visitor(site.url)
    code = guest.play_bots()
    page = at_my_turn(guest, code)
    page.send("speed", fast="no")
    assert page.refusal() == "MALFORMED"
    page.send("speed", fast=True)
    page.wait_for(lambda page: page.attributes["bots"] == "fast")
    assert guest.connect(code).attributes["bots"] == "fast"


@pytest.mark.serial
@pytest.mark.slow
def test_a_break_in_an_experts_turn_survives_a_restart_and_ends_by_itself():
    with Server() as server:
        guest = Visitor(server.url)
        code = guest.post("/play/", variant="classic", level="expert").split("/")[2]
        page = guest.connect(code).play_until(
            lambda page: page.attributes.get("active", "bottom") != "bottom"
        )
        held = pause(page).attributes
        time.sleep(2)  # Longer than any bot's pause.
        server.kill()
        server.start()
        page = guest.connect(code)
        assert page.attributes["version"] == held["version"]
        assert int(page.attributes["break"]) < int(held["break"]) - 2000

        server.stop()
        server.sql(f"UPDATE tables_table SET deadline = {time.time()}")
        server.start()
        page = guest.connect(code).wait_for(lambda page: page.attributes["turn"] != held["turn"])
        assert "break" not in page.attributes
        assert not page.fragments["news"]
