"""Playing by keys alone, and what a screen reader is given to say."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LEGAL, SELECTED
from tests.browser.listener import Listener, lines_for
from tests.harness.server import Server


@pytest.fixture
def new_listener(new_player):
    return lambda *args, **options: Listener(new_player(*args, phone=False, **options))


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "language"), [("classic", "ar"), ("ihaleli", "en")])
def test_a_whole_match_by_keys_alone_is_announced_as_its_record_has_it(
    new_listener, variant, language
):
    guest = new_listener(language)
    guest.player.visit("/")
    guest.tab_to(f"[data-play-bots={variant}]").keys.press("Enter")
    guest.page.wait_for_url("**/t/*/")
    seat = guest.play_to_the_end()

    expect(guest.page.locator(".result > .panel")).to_be_focused()
    with guest.page.expect_download() as download:
        guest.tab_to("[data-record]").keys.press("Enter")
    record = json.loads(download.value.path().read_text(encoding="utf-8"))
    names = guest.page.locator("#sheet thead bdi").all_text_contents()
    assert guest.heard() == lines_for(record, names, seat, language)


@pytest.mark.smoke
def test_arrows_go_through_the_hand_and_escape_drops_the_selection(new_listener):
    guest = new_listener()
    guest.player.play_bots().await_turn()
    hand, visited = guest.player.hand(), []
    for key in ("Home", "ArrowRight", "ArrowLeft", "ArrowLeft", "End", "ArrowUp", "ArrowDown"):
        guest.keys.press(key)
        visited.append(guest.focus()["move"])
    assert visited == [hand[0], hand[1], hand[0], "13", hand[-1], "13", "1"]

    # A key that is held down repeats.
    for _ in range(3):
        guest.keys.down("Enter")
    guest.keys.up("Enter")
    expect(guest.page.locator(SELECTED)).to_have_accessible_description("Tap it again to confirm")
    guest.keys.press("Escape")
    expect(guest.page.locator(SELECTED)).to_have_count(0)
    assert guest.player.sent_values("move") == []


def test_a_dialog_keeps_the_log_within_hearing_and_returns_the_focus(new_listener):
    guest = new_listener()
    guest.player.play_bots().await_turn()
    guest.tab_to("[data-opens=menu]").keys.press("Enter")
    expect(guest.page.locator("#menu #log")).to_be_attached()
    guest.tab_to(".more > summary").keys.press("Enter")
    guest.tab_to(".key-list summary").keys.press("Enter")
    expect(guest.page.get_by_text("Go through the legal moves only")).to_be_visible()
    guest.keys.press("Escape")
    expect(guest.page.locator("[data-opens=menu]")).to_be_focused()
    expect(guest.page.locator(".stage > #log")).to_be_attached()


def test_seats_and_cards_read_in_words_and_a_reload_tells_the_position(new_listener):
    guest = new_listener()
    guest.player.play_bots()
    while (view := guest.player.await_turn())["phase"] != "play":
        guest.move(view)
    bid = guest.player.sent_values("move")[0]
    guest.page.reload()
    guest.player.await_turn()
    mine = guest.page.locator(".edge.bottom").aria_snapshot()
    assert f"bid {bid}, took 0" in mine
    assert f"0/{bid}" not in mine
    expect(guest.page.locator(LEGAL).first).to_have_accessible_name(re.compile(r"\w+ of \w+s"))
    heard = guest.heard()
    assert heard[0].startswith("Deal 1, dealt by ")
    assert heard[-1] == "Your turn: play a card"
    for slot in guest.page.locator(".slot:has(.card)").all():
        name, card = (each.get_attribute("aria-label") for each in (slot, slot.locator(".card")))
        assert heard.count(f"{name} plays {card}") == 1


@pytest.mark.serial
@pytest.mark.slow
def test_the_countdown_speaks_once_and_a_timeout_is_told(new_listener):
    with Server(env={"BATAK_PAUSE_SCALE": 0, "BATAK_CLOCK_SCALE": 0.5}) as server:
        guest = new_listener(server=server)
        guest.player.play_bots().await_turn()
        guest.page.wait_for_function("() => heard.some((line) => line.startsWith('Time ran out'))")
        heard = guest.heard()
    warning, bid = heard[heard.index("Your turn: how many tricks?") + 1 :][:2]
    assert warning == "Your time is nearly up"
    assert " bids " in bid


@pytest.mark.serial
@pytest.mark.slow
def test_the_focus_goes_to_a_deals_result_and_on_to_the_next_deal(new_listener):
    with Server(env={"BATAK_PAUSE_SCALE": 0.15}) as server:
        guest = new_listener(server=server)
        guest.player.open_table("ihaleli", length=2)
        guest.tab_to("[data-send=start]").keys.press("Enter")
        while (view := guest.player.await_turn())["cards"] > 1:
            guest.move(view)
        guest.move(view)
        guest.page.wait_for_selector(".result > .panel:focus")
        guest.player.await_turn()
        expect(guest.page.locator(f"#choices {LEGAL}").first).to_be_focused()


@pytest.mark.slow
def test_each_offline_match_is_announced_from_its_own_start(new_listener):
    guest = new_listener()
    for variant in ("classic", "ihaleli"):
        guest.player.visit("/offline/#")
        guest.tab_to(f"[data-play-bots={variant}]").keys.press("Enter")
        guest.move(guest.player.await_turn())
        guest.page.wait_for_function("() => !heard.at(-1).includes('how many tricks')")
    heard = guest.heard()
    assert sum(line.startswith("Deal 1, dealt by ") for line in heard) == 2
    assert sum(line.startswith("Your hand: ") for line in heard) == 2
