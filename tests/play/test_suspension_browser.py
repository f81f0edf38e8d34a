"""A phone call in a match against bots, online and offline."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.server import Server
from tests.offline.driver import OfflinePlayer

_SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_hidden_match_waits_and_the_home_page_offers_it(new_player):
    guest = new_player().play_bots("ihaleli")
    turn, link = guest.await_turn()["turn"], guest.page.url
    spectator = new_player().visit(link).page.get_by_text("It goes on when its player comes back")
    guest.page.evaluate(_SET_HIDDEN, True)
    expect(spectator).to_be_visible()
    guest.page.evaluate(_SET_HIDDEN, False)
    expect(spectator).to_be_hidden()
    expect(guest.page.locator(".bottom .clock")).to_have_text(re.compile("1[012]"))

    guest.visit("/")
    expect(spectator).to_be_visible(timeout=10_000)
    expect(guest.page.locator("[data-resume]")).to_contain_text("Deal 1 of 8")
    guest.press("[data-resume]")
    expect(spectator).to_be_hidden()
    assert guest.await_turn()["turn"] == turn

    for _ in range(2):
        assert guest.play_bots().page.url != link
    guest.visit("/")
    expect(guest.page.locator("[data-play-bots]").first).to_be_in_viewport(ratio=1)
    guest.press(".give-up summary")
    guest.press("[data-give-up]")
    expect(guest.page.locator("[data-resume]")).to_have_count(2)


@pytest.mark.serial
def test_a_page_that_freezes_without_a_word_loses_no_move(new_player):
    with Server({"BATAK_PAUSE_SCALE": 0, "BATAK_CLOCK_SCALE": 0.25}) as server:
        guest = new_player(server=server).play_bots()
        turn = guest.await_turn()["turn"]
        # No script runs meanwhile, and the socket stays open.
        guest.page.evaluate("for (const end = Date.now() + 8000; Date.now() < end; );")
        expect(guest.page.locator(".bottom .clock")).to_have_text(re.compile("[23]"))
        assert guest.look()["turn"] == turn
        expect(guest.page.locator("#news")).to_contain_text("Time ran out", timeout=10_000)


def test_the_offline_table_stops_while_it_is_hidden(new_page, site):
    player = OfflinePlayer(new_page(reduced_motion="reduce"), site.url).visit("/offline/")
    view = player.choose("classic").reach_first_card()
    # Whoever plays last to a trick may win it, and then no bot would be next.
    while player.page.locator(".trick .card").count() == 3:
        player.move(view)
        view = player.await_turn()
    player.page.evaluate(_SET_HIDDEN, True)
    player.move(view)
    moved = str(int(view["version"]) + 1)
    expect(player.page.locator("#table")).to_have_attribute("data-version", moved)
    player.page.wait_for_timeout(500)
    assert player.look()["version"] == moved
    player.page.evaluate(_SET_HIDDEN, False)
    assert player.await_turn()["cards"] == view["cards"] - 1
