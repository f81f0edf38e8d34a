"""Reloads, closed tabs and bad networks lose nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LEGAL, SELECTED


def assert_reload_restores_the_view(player):
    before = player.page.inner_text("#table").split()
    player.page.reload()
    after = player.page.inner_text("#table").split()
    assert after == before


@pytest.mark.smoke
def test_a_reload_restores_every_phase_and_the_selection(new_player):
    guest = new_player().open_table("ihaleli", length=1)
    # The countdown moves on and a pointer is shown only once, so neither should come back.
    guest.page.context.add_init_script(
        """localStorage.setItem("batak:pointers", '["all"]');
        addEventListener("DOMContentLoaded", () =>
          document.querySelectorAll(".clock").forEach((clock) => (clock.hidden = true)))"""
    )
    assert_reload_restores_the_view(guest)
    guest.page.wait_for_load_state("networkidle")
    guest.start()
    for phase in ("bid", "trump", "play"):
        expect(guest.page.locator(f"#table[data-phase={phase}][data-mine]")).to_be_attached()
        # The last bid is 13, which wins the auction.
        move = guest.page.locator(LEGAL).evaluate_all(
            "all => all.map((button) => button.dataset.move).findLast((move) => move !== 'pass')"
        )
        guest.press(f"[data-move='{move}']")
        # At once, while the page is still holding the selection back.
        guest.page.reload()
        expect(guest.page.locator(SELECTED)).to_have_attribute("data-move", move)
        with guest.page.expect_websocket() as opening:
            assert_reload_restores_the_view(guest)
        expect(guest.page.locator(SELECTED)).to_have_attribute("data-move", move)
        guest.page.wait_for_load_state("networkidle")
        assert not opening.value.is_closed()
        turn = guest.look()["turn"]
        guest.press(SELECTED)
        expect(guest.page.locator("#table")).not_to_have_attribute("data-turn", turn)
    guest.play_until()
    assert_reload_restores_the_view(guest)
    expect(guest.page.locator("[data-rematch]")).to_be_visible()


def test_a_tap_made_offline_never_lands(new_player):
    guest = new_player().play_bots()
    view = guest.reach_first_card()
    moves = guest.sent_values("move")
    guest.page.context.set_offline(True)
    expect(guest.page.locator(".connection")).to_be_visible()
    guest.move(view)
    expect(guest.page.locator("[data-reason=OFFLINE]")).to_be_visible()

    guest.page.context.set_offline(False)
    expect(guest.page.locator(".connection")).to_be_hidden(timeout=15_000)
    guest.page.reload()
    assert guest.sent_values("move") == moves
    assert len(guest.hand()) == 13


@pytest.mark.serial
def test_a_silently_dead_socket_is_noticed_within_five_seconds_and_mended(new_player):
    guest = new_player()
    sockets, dead = [], []

    def relay(socket):
        sockets.append(socket)
        server = socket.connect_to_server()
        server.on_message(lambda frame: socket in dead or socket.send(frame))

    guest.page.route_web_socket("**/ws/t/**", relay)
    guest.page.clock.install()
    view = guest.play_bots().reach_first_card()
    dead.extend(sockets)
    guest.move(view)
    guest.page.clock.pause_at(guest.page.evaluate("Date.now() + 5000") / 1000)
    expect(guest.page.locator(".connection")).to_be_visible()

    guest.page.clock.resume()
    expect(guest.page.locator(".connection")).to_be_hidden()
    assert guest.await_turn()["cards"] == 12
    assert len(sockets) == 2


def test_the_home_page_leads_back_to_the_match_after_its_tab_is_closed(new_player):
    guest = new_player().play_bots()
    guest.reach_first_card()
    hand, tab = guest.hand(), guest.second_tab().visit("/")
    guest.page.close()
    with tab.page.expect_navigation():
        tab.press("[data-resume]")
    assert tab.hand() == hand
