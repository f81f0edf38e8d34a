"""What a phone does to a page unasked: it darkens it, sleeps, and reloads it on a pull."""

from base64 import b64decode, b64encode

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.harness.client import Visitor
from tests.offline.driver import OfflinePlayer

# A headless browser has no screen to keep on, so this stands in for it, as the standard describes.
_SCREEN = """
window.locks = new Set();
window.refusing = false;
navigator.wakeLock.request = async (type) => {
  if (type !== "screen" || document.hidden || refusing) throw new DOMException("Not allowed");
  const lock = new EventTarget();
  lock.release = async () => locks.delete(lock) && lock.dispatchEvent(new Event("release"));
  locks.add(lock);
  return lock;
};
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  if (hidden) for (const lock of locks) lock.release();
  document.dispatchEvent(new Event("visibilitychange"));
};
"""
_GREENS = """async (png) => {
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt());
  const picture = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  const { data } = canvas.getImageData(0, 0, picture.width, picture.height);
  const greens = data.filter((_, at) => at % 4 === 1);
  return btoa(Array.from(greens, (green) => String.fromCharCode(green)).join(""));
}"""
_PULLABLE = """() => [...document.querySelectorAll("html, body, body *")]
  .filter((each) => {
    const { overflowY, overscrollBehaviorY } = getComputedStyle(each);
    const scrolls = each.matches("html, body") || ["auto", "scroll"].includes(overflowY);
    return scrolls && overscrollBehaviorY === "auto";
  })
  .map((each) => each.id || each.className || each.tagName)"""


@pytest.fixture(scope="module")
def finished(site):
    host = Visitor(site.url)
    code = host.open_table(deals=1)
    seat = host.connect(code)
    seat.send("start")
    seat.play_until().close()
    return code


def at_offline_table(page, site):
    player = OfflinePlayer(page, site.url).visit("/offline/").choose("classic")
    player.await_turn()
    return player


def await_locks(page, count):
    page.wait_for_function("(count) => locks.size === count", arg=count, timeout=5000)


def force_dark(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    return devtools


def greens(page, picture):
    """The green of each pixel, which is most of its brightness."""
    return np.frombuffer(b64decode(page.evaluate(_GREENS, b64encode(picture).decode())), np.uint8)


def darkens(page):
    page.evaluate("document.fonts.ready")
    moving = [page.locator(".clock, #lobby")]
    before = greens(page, page.screenshot(mask=moving))
    devtools = force_dark(page)
    after = greens(page, page.screenshot(mask=moving))
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": False})
    devtools.detach()
    # Letters and tilted edges shift a little from one painting to the next.
    return np.mean(abs(after.astype(int) - before) > 60) > 0.005


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_forced_dark_mode_changes_nothing(new_player, site, finished, theme):
    # Chrome forces dark colours only on a phone that is set to dark.
    player = new_player(color_scheme="dark")
    player.page.add_init_script(f"localStorage.setItem('batak:theme', '\"{theme}\"')")
    changed = {}
    for path in ("/", "/rules/#ihaleli", f"/m/{finished}/replay/"):
        changed[path] = darkens(player.visit(path).page)
    player.visit("/new/").page.check("[name=clock][value='120']")
    with player.connecting():
        player.press("[data-open-table]")
    changed["QR code"] = darkens(player.page)
    player.start().await_turn()
    changed["table"] = darkens(player.page)
    changed["offline"] = darkens(at_offline_table(player.page, site).page)
    assert [place for place in changed if changed[place]] == []

    player.page.evaluate("document.documentElement.style.colorScheme = 'light'")
    assert darkens(player.page), "This browser does not force dark mode."


def test_a_spade_shows_where_the_browser_allows_no_opting_out(new_player):
    page = new_player(color_scheme="light").visit("/preferences/").page
    force_dark(page)
    card = page.locator("[data-card=SA]").bounding_box()

    def brightness(across, down):
        spot = {"x": card["x"] + card["width"] * across, "y": card["y"] + card["height"] * down}
        return greens(page, page.screenshot(clip=spot | {"width": 2, "height": 2})).mean()

    face, spade = brightness(0.12, 0.8), brightness(0.48, 0.72)
    assert face < 60, "This browser does not force dark mode."
    assert spade > face + 25


def test_the_screen_stays_on_from_the_deal_to_the_end_of_a_live_match(new_player):
    player = new_player()
    page = player.page
    page.add_init_script(_SCREEN)
    player.open_table("ihaleli")
    assert page.evaluate("locks.size") == 0
    player.start().await_turn()
    await_locks(page, 1)
    page.evaluate("hide(true)")
    await_locks(page, 0)
    page.evaluate("hide(false)")
    await_locks(page, 1)

    page.evaluate("refusing = true; for (const lock of locks) lock.release()")
    player.reach_first_card()
    page.evaluate("refusing = false")
    player.move(player.await_turn())
    await_locks(page, 1)
    player.play_until()
    await_locks(page, 0)


def test_the_screen_stays_on_at_the_offline_table_until_it_is_left_or_deserted(new_player, site):
    page = new_player().page
    page.add_init_script(_SCREEN)
    page.clock.install()
    player = at_offline_table(page, site)
    await_locks(page, 1)
    page.clock.fast_forward("16:00")
    await_locks(page, 0)
    player.move(player.await_turn())
    await_locks(page, 1)
    player.leave_table()
    await_locks(page, 0)


def test_nothing_at_a_table_passes_a_pull_on_to_the_browser(new_player, site, finished):
    player = new_player()
    assert player.open_table().page.evaluate(_PULLABLE) == []
    assert player.visit(f"/m/{finished}/replay/").page.evaluate(_PULLABLE) == []
    assert at_offline_table(player.page, site).page.evaluate(_PULLABLE) == []
    assert "HTML" in player.visit("/").page.evaluate(_PULLABLE)


@pytest.mark.parametrize(
    "ageing", ["CSS.supports = undefined", "CSS.supports = (asked) => !asked.includes(':has')"]
)
def test_an_old_browser_is_told_so_in_its_language(new_player, ageing):
    player = new_player("tr").visit("/")
    notice = player.page.locator("#old-browser")
    expect(notice).to_be_hidden()
    player.page.add_init_script(ageing)
    for path in ("/", "/offline/"):
        player.visit(path)
        expect(notice).to_be_in_viewport()
        expect(notice).to_contain_text("çok eski")


def test_a_table_says_that_it_needs_javascript(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(site.url)
    page.click("[data-play-bots=classic]")
    assert "needs JavaScript" in page.inner_text(".stage noscript p")
    assert page.is_visible(".stage noscript p")
