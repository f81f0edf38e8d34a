"""From a guest's history to a match's replay, by touch and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.harness.client import Visitor

UNCOVERED = """cards => cards.filter((card) => {
  const box = card.getBoundingClientRect();
  return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === card;
}).length"""


@pytest.fixture(scope="module")
def finished(site):
    """A guest, their finished match of two deals or more, and its record."""
    guest = Visitor(site.url)
    code = guest.open_table("ihaleli", deals=2)
    table = guest.connect(code)
    table.send("start")
    table.play_until().close()
    return guest, code, guest.record(code)


def expect_place(page, deal, move):
    page.wait_for_selector(f'#replay[data-deal="{deal}"][data-at="{move}"]')
    assert page.evaluate("location.search") == f"?deal={deal}&move={move}"


def swipe(page, across):
    touch = page.context.new_cdp_session(page)
    for kind, steps in [
        ("touchStart", [0]),
        ("touchMove", [0.5]),
        ("touchMove", [1]),
        ("touchEnd", []),
    ]:
        points = [{"x": 180 + across * step, "y": 280} for step in steps]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_an_arabic_phone_goes_from_history_to_any_move_by_touch(new_page, site, finished):
    guest, code, _ = finished
    page = new_page("ar", reduced_motion="reduce")
    page.context.add_cookies(
        [{"name": cookie.name, "value": cookie.value, "url": site.url} for cookie in guest.cookies]
    )
    page.goto(f"{site.url}/history/")
    page.tap(f"[data-match='{code}']")
    page.tap("[data-replay]")
    expect_place(page, 1, 0)

    assert page.locator(".open-hand .card").evaluate_all(UNCOVERED) == 52
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [360, 640]
    for left, right in [
        ("#hand-left", "#hand-right"),
        ("[data-step=previous]", "[data-step=next]"),
    ]:
        assert page.locator(left).bounding_box()["x"] < page.locator(right).bounding_box()["x"]

    page.tap("[data-step=next]")
    expect_place(page, 1, 1)
    swipe(page, -100)
    expect_place(page, 1, 2)
    swipe(page, 100)
    expect_place(page, 1, 1)


def test_keys_step_without_the_network_and_each_address_shows_the_same(new_page, site, finished):
    _, code, record = finished
    first, second = (len(deal["moves"]) for deal in record["deals"][:2])
    page = new_page(phone=False)
    with page.expect_request_finished(lambda request: "deal=2&format=json" in request.url):
        page.goto(f"{site.url}/m/{code}/replay/")
    # Without the script, the same address is drawn by the server alone.
    plain = new_page(phone=False, java_script_enabled=False)
    page.context.set_offline(True)
    for key, deal, move in [
        ("ArrowLeft", 1, 0),
        ("ArrowRight", 1, 1),
        ("ArrowDown", 1, first - 52),
        ("ArrowDown", 1, first - 48),
        ("ArrowLeft", 1, first - 49),
        ("End", 1, first + 1),
        ("ArrowUp", 1, first),
        ("PageDown", 2, 0),
        ("End", 2, second + 1),
        ("PageUp", 2, 0),
        ("ArrowLeft", 1, first + 1),
    ]:
        page.keyboard.press(key)
        expect_place(page, deal, move)
        plain.goto(page.url)
        parts = (
            ".felt [id]:not(.edge), #caption, #deal",
            "all => all.map((part) => part.innerHTML)",
        )
        assert page.eval_on_selector_all(*parts) == plain.eval_on_selector_all(*parts)
        links = "all => all.map((link) => link.href)"
        assert page.eval_on_selector_all("[data-step]", links) == plain.eval_on_selector_all(
            "[data-step]", links
        )


def test_twenty_cards_the_kitty_and_the_buried_all_show_on_a_phone(new_page, site):
    guest = Visitor(site.url)
    code = guest.open_table("gommeli", deals=1, blind_bury="false")
    table = guest.connect(code)
    table.send("start")
    table.play_until().close()
    page = new_page(reduced_motion="reduce")
    page.goto(f"{site.url}/m/{code}/replay/")
    # The kitty is shown beside the hand that took it.
    for buried in (0, 4):
        page.tap("[data-step=next_trick]")
        expect(page.locator("#buried-cards .card")).to_have_count(buried)
        expect(page.locator("#replay")).to_have_attribute("data-kitty", "taken")
        assert page.locator(".open-hand .card").evaluate_all(UNCOVERED) == 56


def test_a_deal_that_could_not_be_fetched_says_so_and_comes_on_the_next_try(
    new_page, site, finished
):
    page = new_page()
    page.route("**/*format=json", lambda route: route.abort())
    page.goto(f"{site.url}/m/{finished[1]}/replay/")
    page.tap("[data-step=next_deal]")
    expect(page.locator("#notice")).to_contain_text("No connection")
    expect_place(page, 1, 0)
    page.unroute("**/*format=json")
    page.tap("[data-step=next_deal]")
    expect_place(page, 2, 0)
