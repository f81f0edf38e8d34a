"""Finding other people."""

import time

import pytest
from playwright.sync_api import expect

from tests.harness.client import Visitor
from tests.harness.server import Server


@pytest.mark.smoke
def test_a_listed_table_appears_is_joined_and_becomes_a_match_to_watch(new_player, site):
    onlooker = new_player("ar").visit("/")
    host = Visitor(site.url)
    code = host.open_table(listed="true", relaxed="true")
    listing = onlooker.page.locator(f"#table-{code}")
    expect(listing).to_contain_text("3 مقاعد شاغرة", timeout=20_000)

    Visitor(site.url).sit(code)
    expect(listing).to_contain_text("مقعدان شاغران", timeout=20_000)
    host.connect(code).send("start")
    listing.get_by_text("شاهد").tap()
    expect(onlooker.page.locator(".watching")).to_be_visible(timeout=20_000)


def test_whoever_keeps_waiting_stays_awake_and_may_ask_again_when_someone_comes(new_player):
    with Server({"BATAK_PAUSE_SCALE": 0}) as server:
        player = new_player("tr", server)
        page = player.page
        page.add_init_script("navigator.wakeLock.request = async (kind) => (window.lock = kind)")
        player.visit("/").press("[data-quick-play]")
        player.press("[data-keep-waiting]")
        expect(page.locator("[data-patient]")).to_be_visible()
        expect(page.locator("[data-keep-waiting]")).to_be_hidden()
        page.wait_for_function("() => window.lock === 'screen'")

        new_player("tr", server).visit("/").press("[data-quick-play]")
        expect(page.locator("[data-keep-waiting]")).to_be_visible()
        expect(page.locator(".queue-seats .taken")).to_have_count(2)


@pytest.mark.slow
def test_two_members_meet_through_quick_play_and_keep_their_ratings_over_a_restart(new_player):
    with Server({"BATAK_PAUSE_SCALE": 0}) as server:
        pair = [new_player(language, server) for language in ("en", "ar")]
        for player, name in zip(pair, ("Deniz", "سلمى"), strict=True):
            player.sign_up(name)
            player.visit("/")
        for player in pair:
            player.press("[data-quick-play=classic]")
        for player in pair:
            player.page.wait_for_url("**/t/*/")
        assert pair[0].page.url == pair[1].page.url

        deadline = time.monotonic() + 240
        while {player.move_if_asked()["phase"] for player in pair} != {"over"}:
            assert time.monotonic() < deadline
        ratings = [
            player.page.get_attribute("#next [data-rating]", "data-rating") for player in pair
        ]
        assert ratings != ["1500", "1500"]

        server.kill()
        server.start()
        for player, rating in zip(pair, ratings, strict=True):
            player.page.reload()
            expect(player.page.locator("#next [data-rating]")).to_contain_text(rating)
            player.visit("/history/")
            expect(player.page.locator("main")).to_contain_text(rating)
