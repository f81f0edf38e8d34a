"""Forms on a slow connection, and the choices that they carry."""

from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

# Playwright's own presses wait for the page that they ask for.
_PRESS = """(selectors) => selectors.map((selector) => {
  let sent;
  addEventListener("submit", (event) => (sent = !event.defaultPrevented), { once: true });
  document.querySelector(selector).click();
  return [sent, document.querySelector(selector).getAttribute("aria-busy")];
})"""
OPEN = "[data-open-table]"
SENT, HELD_BACK, IGNORED = [True, "true"], [False, "true"], [False, None]


def test_a_second_tap_sends_nothing_and_the_first_keeps_its_buttons_name(new_player):
    page = new_player().visit("/new/").page
    arabic = "[name=language][value=ar]"
    with (
        page.expect_request(lambda request: request.method == "POST") as asked,
        page.expect_navigation(),
    ):
        assert page.evaluate(_PRESS, [arabic, arabic, OPEN]) == [SENT, HELD_BACK, IGNORED]
    assert parse_qs(asked.value.post_data)["language"] == ["ar"]
    expect(page.locator("html")).to_have_attribute("lang", "ar")


@pytest.mark.parametrize("reviver", ["time", "back", "stop"])
def test_a_busy_page_comes_back_to_life(new_player, site, reviver):
    page = new_player().page
    page.clock.install(time=0)
    page.goto(f"{site.url}/new/")
    page.clock.pause_at(3600)
    if reviver == "stop":
        devtools = page.context.new_cdp_session(page)
        page.route("**/new/", lambda route: None)
        with page.expect_request("**/new/"):
            assert page.evaluate(_PRESS, [OPEN]) == [SENT]
        devtools.send("Page.stopLoading")
    else:
        # Like a download, such a reply leaves the page where it is.
        page.route("**/new/", lambda route: route.fulfill(status=204))
        with page.expect_response("**/new/"):
            assert page.evaluate(_PRESS, [OPEN]) == [SENT]
        assert "gradient" in page.locator(OPEN).evaluate("b => getComputedStyle(b).backgroundImage")
    if reviver == "time":
        page.clock.fast_forward(5000)
    if reviver == "back":
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.unroute("**/new/")
    page.click("[name=language][value=tr]")
    expect(page.locator("html")).to_have_attribute("lang", "tr")


def test_a_dialog_closes_as_often_as_it_is_opened(new_player):
    player = new_player().open_table()
    for _ in range(2):
        player.press("[data-opens=menu]")
        player.press("#menu .close")
        assert player.page.is_hidden("#menu")


def test_invite_friends_keeps_the_chosen_level_without_javascript(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(site.url)
    page.select_option("[name=level]", "expert")
    page.get_by_text("Invite friends").click()
    page.wait_for_url("**/new/*")
    assert page.url == f"{site.url}/new/?level=expert"
    assert page.is_checked("[name=level][value=expert]")
    assert page.is_checked("[name=variant][value=classic]")
