"""What pages and their forms do while the server is gone."""

import pytest
from playwright.sync_api import expect

from tests.harness.browser import INSECURE_HOST
from tests.harness.relay import Relay
from tests.offline.driver import OfflinePlayer

UNREACHABLE = "[data-unreachable]"


@pytest.fixture
def relay(site):
    with Relay(site) as relay:
        yield relay


@pytest.fixture
def player(new_page, relay):
    page = new_page(service_workers="allow", reduced_motion="reduce")
    return OfflinePlayer(page, relay.url).visit("/").await_worker()


@pytest.mark.parametrize("status", [None, 502])
def test_play_bots_on_an_open_home_page_goes_on_offline(player, relay, status):
    relay.fail(status)
    player.press("[data-play-bots=ihaleli]")
    expect(player.page.locator("[data-reason=PLAYING_OFFLINE]")).to_be_visible(timeout=20_000)
    assert player.page.url == f"{relay.url}/offline/#play-ihaleli"
    version = player.play(1)["version"]

    # The saved match is continued, not replaced.
    relay.mend()
    player.visit("/")
    relay.fail(status)
    player.press("[data-play-bots=ihaleli]")
    player.page.wait_for_url("**/offline/#play-ihaleli")
    assert player.await_turn()["version"] == version


def test_play_bots_that_was_sent_in_vain_needs_no_second_navigation(player, relay):
    """WebKit may drop one that starts as the form's own ends, so the page is kept out of it."""
    page = player.page
    page.evaluate("addEventListener('submit', (event) => event.stopImmediatePropagation(), true)")
    relay.fail(None)
    with page.expect_response("**/invite/") as stayed:
        player.press("[data-more-rules]")
    assert stayed.value.status == 204
    player.press("[data-play-bots=gommeli]")
    page.wait_for_url("**/offline/#play-gommeli")


@pytest.mark.parametrize("status", [None, 502])
def test_a_form_keeps_what_was_typed_and_works_when_the_server_is_back(player, relay, status):
    page = player.visit("/new/?variant=classic").page
    page.fill("[name=target]", "77")
    relay.fail(status)
    player.press("[data-open-table]")
    expect(page.locator(f"{UNREACHABLE} a")).to_have_text("Play offline", timeout=20_000)
    player.press(f"{UNREACHABLE} button")
    relay.mend()
    player.press("[data-open-table]")
    expect(page.locator(".share .note")).to_contain_text("77", timeout=20_000)


def test_over_plain_http_a_form_says_that_the_server_is_gone(new_page, relay):
    address = relay.url.replace("127.0.0.1", INSECURE_HOST)
    player = OfflinePlayer(new_page(), address).visit("/")
    relay.fail()
    for button in ("[data-quick-play]", "[data-play-bots=ihaleli]"):
        player.press(button)
        player.page.wait_for_selector(UNREACHABLE)
        assert player.page.locator(f"{UNREACHABLE} a").count() == 0
        player.press(f"{UNREACHABLE} button")
        expect(player.page.locator(UNREACHABLE)).to_have_count(0)
    relay.mend()
    player.press("[data-play-bots=ihaleli]")
    player.page.wait_for_url("**/t/*/")


def test_a_table_reloaded_in_an_outage_says_that_it_is_safe_and_comes_back(player, relay):
    player.play_bots().await_turn()
    page, address, hand = player.page, player.page.url, player.hand()
    relay.fail()
    page.reload()
    expect(page.get_by_text("Your match is safe.")).to_be_visible()
    player.press("#games [name=lang][value=tr]")
    expect(page.locator("html[lang=tr] #way-back")).to_be_visible()
    relay.mend()
    page.wait_for_url(address)
    assert player.hand() == hand


def test_an_offline_match_begun_meanwhile_is_not_broken_off(player, relay):
    player.play_bots().await_turn()
    page, address = player.page, player.page.url
    relay.fail()
    page.reload()
    player.choose("ihaleli").play(1)
    expect(page.locator(".server-back a")).to_be_hidden()
    relay.mend()
    expect(page.locator(".server-back a")).to_be_visible(timeout=20_000)
    player.play(1)
    player.press(".server-back a")
    page.wait_for_url(address)


@pytest.mark.parametrize(("standalone", "told"), [("false", 1), ("true", 0), ("undefined", 0)])
def test_only_safari_off_the_home_screen_is_told_of_its_seven_days(
    new_page, site, standalone, told
):
    page = new_page()
    page.add_init_script(f"navigator.standalone = {standalone}")
    page.goto(f"{site.url}/offline/")
    assert page.get_by_text("after seven days").filter(visible=True).count() == told


def test_an_unsaved_match_does_not_rely_on_being_asked_before_a_reload(new_page, site):
    player = OfflinePlayer(new_page(), site.url)
    player.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    player.visit("/offline/").choose("classic").leave_table()
    expect(player.page.locator("#games").get_by_text("not being saved")).to_be_visible()
    expect(player.page.locator("#games .languages")).to_be_hidden()
