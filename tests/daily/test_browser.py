"""The daily deals in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import Auditor
from tests.daily.tries import zones_a_day_apart
from tests.harness.client import Visitor
from tests.harness.server import Server


def play_todays(player):
    player.visit("/daily/").press("[data-play-daily]")
    player.page.wait_for_url("**/t/*/")
    player.reach_first_card()
    expect(player.page.locator("[data-hint]")).to_be_hidden()
    table = player.page.url
    player.visit("/daily/").press("[data-play-daily]")
    player.page.wait_for_url(table)
    player.play_until()
    assert player.sent_values("nonce") == []
    player.page.wait_for_selector("[data-compare]").tap()
    player.page.wait_for_selector("#comparison")


def test_an_arabic_guest_on_a_phone_plays_two_days_and_has_a_streak_of_two(new_player):
    today, tomorrow = zones_a_day_apart()
    with Server({"BATAK_PAUSE_SCALE": 0, "BATAK_DAILY_TIME_ZONE": today}) as server:
        player = new_player("ar", server, permissions=["clipboard-read", "clipboard-write"])
        page, streak = player.page, player.page.locator("[data-streak]")
        play_todays(player)
        expect(streak).to_have_attribute("data-streak", "1")
        first_day = page.get_attribute("[data-day]", "data-day")

        server.stop()
        server.env["BATAK_DAILY_TIME_ZONE"] = tomorrow
        server.start()
        player.visit("/daily/")
        assert page.get_attribute("[data-day]", "data-day") > first_day
        expect(streak).to_have_attribute("data-streak", "1")
        play_todays(player)
        expect(streak).to_have_attribute("data-streak", "2")

        expect(page.locator("[data-pending]")).to_have_count(0, timeout=120_000)
        page.locator("[data-share-result]").tap()
        expect(page.locator("[data-share-result]")).to_contain_text("نُسخت")
        shared = page.evaluate("navigator.clipboard.readText()")
        assert "يومان على التوالي" in shared
        assert sum(map(shared.count, "🟩🟨🟥")) == 3
        assert shared.endswith("/daily/?lang=ar&variant=classic")

        page.locator("[data-result=own] a").tap()
        expect(page.locator("#shuffle-check .fair")).to_be_visible()


@pytest.fixture(scope="module")
def played_out():
    """A server, someone who has finished İhaleli there, and their table."""
    zone, _ = zones_a_day_apart()
    with Server({"BATAK_PAUSE_SCALE": 0, "BATAK_DAILY_TIME_ZONE": zone}) as server:
        for visitor in (Visitor(server.url).sign_up("Abdurrahman Karaoğlu"), Visitor(server.url)):
            code = visitor.post("/daily/", variant="ihaleli").split("/")[2]
            visitor.connect(code).play_until().close()
        yield server, visitor, code


@pytest.mark.parametrize("language", ["en", "ar", "tr"])
def test_each_state_of_the_page_is_accessible_and_fits_a_small_phone(
    played_out, new_page, language
):
    (server, finisher, code), auditor = played_out, Auditor()
    page = auditor.equip(new_page(language, viewport={"width": 320, "height": 568}))

    def check(state, selector):
        page.wait_for_selector(selector)
        auditor.check(page, state)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, state

    page.goto(f"{server.url}/t/{code}/")
    check("sealed", "[data-sealed]")
    page.tap("[data-sealed] a")
    check("untried", "[data-play-daily=ihaleli]")
    page.locator(".days a").nth(-2).tap()
    check("past", "[data-practise]")
    cookies = [{"name": c.name, "value": c.value, "url": server.url} for c in finisher.cookies]
    page.context.add_cookies(cookies)
    page.goto(f"{server.url}/daily/")
    expect(page.locator("[data-pending]")).to_have_count(0, timeout=120_000)
    check("finished", "[data-mark]")
    auditor.report()


def test_the_bots_scores_arrive_without_a_reload(played_out, new_page):
    (server, finisher, _), page = played_out, new_page()
    page.context.add_cookies(
        [{"name": c.name, "value": c.value, "url": server.url} for c in finisher.cookies]
    )
    page.goto(f"{server.url}/daily/")
    expect(page.locator("[data-pending]")).to_have_count(0, timeout=120_000)
    known = page.inner_text("[data-result=expert]")
    server.sql("update tables_dailydeals set bot_scores = '{}'")
    page.reload()
    expect(page.locator("[data-pending]")).to_have_count(2)
    server.sql("update tables_dailydeals set due_at = 0")
    expect(page.locator("[data-pending]")).to_have_count(0, timeout=120_000)
    assert page.inner_text("[data-result=expert]") == known
