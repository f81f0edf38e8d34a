"""Friends and strangers coming and going before the start, as their phones show it."""

import pytest
from playwright.sync_api import expect


def joined(new_player, host, language="en"):
    friend = new_player(language)
    with friend.connecting():
        friend.visit(host.page.url)
    friend.page.wait_for_selector("#table[data-seat]")
    return friend


def test_a_double_tap_on_add_a_bot_adds_one_and_removes_none(new_player):
    host = new_player().open_table()
    box = host.page.locator("[data-send=bot]").first.bounding_box()
    for seat, inset in enumerate((4, box["width"] / 2, box["width"] - 4), 1):
        row = host.page.locator(f"#chair-{seat}").bounding_box()
        spot = (box["x"] + inset, row["y"] + row["height"] / 2)
        # In the page, so that the second tap follows the reply at once on any machine.
        host.page.evaluate(_DOUBLE_TAP, [*spot, f"#level-{seat}"])
    assert [message["type"] for message in host.sent] == ["bot"] * 3


_DOUBLE_TAP = """([x, y, reply]) => new Promise((done) => {
  const options = { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y };
  const tap = () => document.elementFromPoint(x, y).dispatchEvent(new MouseEvent("click", options));
  const watch = () => (document.querySelector(reply) ? done(tap()) : requestAnimationFrame(watch));
  tap();
  watch();
})"""


def test_leaving_talk_and_reporting_are_in_sight_and_back_does_not_reseat(new_player):
    host = new_player().open_table()
    friend = joined(new_player, host, "ar")
    for control in ("[data-stand-up]", "[data-opens=talk]", "a[href*=report]"):
        for player in (host, friend):
            expect(player.page.locator(f"#room {control}")).to_be_in_viewport(ratio=1)
    friend.press("#room [data-opens=talk]")
    friend.press("[data-say=hello]")
    expect(host.page.locator(".said p")).to_contain_text("Hello!")

    friend.press("[data-stand-up]")
    friend.page.wait_for_url(f"{friend.url}/")
    with friend.connecting():
        friend.page.go_back()
    expect(friend.page.locator("[data-sit]")).to_be_visible()
    expect(host.page.locator("#chair-1")).to_have_class("empty")


def test_someone_removed_is_told_and_can_be_let_back(new_player):
    host = new_player().open_table()
    friend = joined(new_player, host)
    host.press("[data-send=free]")
    expect(friend.page.locator("[data-parting=removed]")).to_be_in_viewport(ratio=1)
    with friend.connecting():
        friend.page.reload()
    expect(friend.page.locator("[data-parting=removed]")).to_be_visible()
    host.page.locator("[data-send=readmit]").tap()
    friend.press("[data-sit]")
    expect(host.page.locator("#chair-1 [data-send=free]")).to_be_visible()


@pytest.mark.slow
def test_hosting_passes_on_when_the_host_closes_the_page(new_player):
    host = new_player().open_table()
    friend = joined(new_player, host)
    host.page.close()
    friend.start().await_turn()
    assert len(friend.hand()) == 13


@pytest.mark.slow
def test_going_back_from_a_listed_table_frees_the_seat(new_player):
    host = new_player().visit("/new/?listed=true")
    with host.connecting():
        host.press("[data-open-table]")
    stranger = new_player().visit("/")
    stranger.press(f"#table-{host.page.url.split('/')[-2]} a")
    expect(host.page.locator("#chair-1 [data-send=free]")).to_be_visible(timeout=20_000)
    stranger.page.go_back()
    host.page.wait_for_selector("#chair-1.empty")
