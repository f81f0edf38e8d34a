"""The tray and typing, in a browser."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

_OVERLAPS = """() => {
  const tray = document.querySelector("#talk").getBoundingClientRect();
  return [...document.querySelectorAll(".trick .slot")].filter((slot) => {
    const box = slot.getBoundingClientRect();
    return box.right > tray.left && box.left < tray.right && box.bottom > tray.top;
  }).map((slot) => slot.id);
}"""


def two_at_a_table(new_player, game="ihaleli", **options):
    host = new_player(**options).open_table(game)
    friend = new_player("ar").visit(host.page.url)
    expect(host.page.locator("#people li")).to_have_count(1)
    host.start().page.wait_for_selector("#table[data-phase=bid]")
    return host, friend


def open_tray(player):
    player.press(".corner[data-opens=talk]")
    expect(player.page.locator("#talk")).to_have_css("opacity", "1")
    expect(player.page.locator("#chat-form")).to_have_css("display", "grid")


def type_line(player, text):
    player.page.fill("[name=text]", text)
    player.page.keyboard.press("Enter")


@pytest.mark.parametrize("game", ["ihaleli", "esli", "gommeli"])
def test_the_tray_leaves_the_trick_in_sight_however_full_it_is(new_player, game):
    host, _friend = two_at_a_table(new_player, game)
    open_tray(host)
    type_line(host, "word " * 40)
    expect(host.page.locator("#chat-log li")).to_have_count(1)
    for width, height in ((360, 640), (412, 915), (640, 360), (768, 1024), (1280, 800)):
        host.page.set_viewport_size({"width": width, "height": height})
        assert host.page.evaluate(_OVERLAPS) == [], (width, height)


def test_a_line_that_is_sent_before_its_script_arrives_is_said_once(new_player):
    host, friend = two_at_a_table(new_player)
    held = []
    host.page.route("**/js/chat.*", lambda route: held.append(route))
    with host.page.expect_request("**/js/chat.*"):
        open_tray(host)
    while not held:
        host.page.wait_for_timeout(20)
    type_line(host, "early")
    host.page.keyboard.press("Enter")
    [request] = held
    request.continue_()
    expect(host.page.locator("[name=text]")).to_have_value("")
    type_line(host, "later")
    expect(friend.page.locator("#chat-log .words")).to_have_text(["early", "later"])


def test_a_line_is_text_with_its_own_direction_and_can_be_muted_and_reported(new_player):
    host, friend = two_at_a_table(new_player)
    open_tray(host)
    type_line(host, "<b>one more?</b>")
    expect(host.page.locator("[name=text]")).to_have_value("")
    bubble = friend.page.locator(".said .words")
    expect(bubble).to_have_text("<b>one more?</b>")
    expect(bubble).to_have_css("direction", "ltr")
    open_tray(friend)
    type_line(friend, "كمان دقّ؟")
    expect(host.page.locator("#chat-log .words").last).to_have_text("كمان دقّ؟")
    expect(host.page.locator("#chat-log .words").last).to_have_css("direction", "rtl")

    for action in ("[data-report-line]", "[data-mute]"):
        host.page.click("#chat-log li:last-child .said-by")
        host.page.click(action)
        expect(host.page.locator("#chat-notice")).to_contain_text("Reported")
    host.page.reload()
    type_line(friend, "again")
    expect(host.page.locator("#chat-log li")).to_have_count(3)
    assert host.page.locator(".said p", has_text="again").count() == 0
    open_tray(host)
    expect(host.page.locator("#chat-log .words:visible")).to_have_text(["<b>one more?</b>"])


def test_a_line_whose_reply_is_lost_stays_in_its_box_and_is_said_once(new_player):
    host, friend = two_at_a_table(new_player)
    open_tray(host)

    def spoil_reply(route):
        route.fetch()
        route.fulfill(body="")

    host.page.route("**/chat/*/", spoil_reply, times=1)
    type_line(host, "still here")
    expect(host.page.locator("#chat-notice")).to_contain_text("No connection")
    expect(host.page.locator("[name=text]")).to_have_value("still here")
    host.press("[data-send-line]")
    expect(host.page.locator("[name=text]")).to_have_value("")
    type_line(host, "last")
    expect(friend.page.locator("#chat-log .words")).to_have_text(["still here", "last"])
