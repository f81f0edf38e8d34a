"""Retakes the README's pictures in real matches: `uv run python -m tests.browser.pictures`."""

from base64 import b64encode
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driver import Player
from tests.harness.browser import DESKTOP, PHONE, chromium_path
from tests.harness.server import Server

DOCS = Path(__file__).parents[2] / "docs"
_NO_TIPS = """localStorage["batak:pointers"] = '["all"]'"""
_SETTLING_MS = 1500


def arrive(browser, url, language, device=PHONE):
    options = {"locale": language, "reduced_motion": "reduce", "service_workers": "block"}
    page = browser.new_page(**device, **options, device_scale_factor=2)
    page.add_init_script(_NO_TIPS)
    return Player(page, url)


def reach_trick(player, deal=1):
    """Plays on until two or three cards lie on the table, early in that deal or a later one."""
    page = player.page
    player.play_until(
        lambda view: (
            view["phase"] == "play"
            and 9 <= view["cards"] <= 12
            and page.locator(".slot .card").count() in (2, 3)
            and page.locator("#sheet tbody tr").count() >= deal - 1
        )
    )
    return player


def picture(player, **options):
    player.page.wait_for_timeout(_SETTLING_MS)
    return player.page.screenshot(**options)


def phones(browser, url):
    english, arabic, turkish = (arrive(browser, url, each) for each in ("en", "ar", "tr"))
    yield picture(english.visit("/"))
    yield picture(reach_trick(english.play_bots("kozmaca")))
    yield picture(reach_trick(arabic.play_bots("esli")))
    turkish.play_bots().play_until()
    yield picture(turkish)


def save_side_by_side(browser, pictures, path):
    page = browser.new_page(viewport={"width": 1500, "height": 640})
    sources = (f"data:image/png;base64,{b64encode(each).decode()}" for each in pictures)
    images = "".join(f'<img width="360" src="{source}">' for source in sources)
    page.set_content(f'<body style="margin: 0; display: flex; gap: 20px">{images}')
    page.screenshot(path=path, quality=80)


if __name__ == "__main__":
    with Server({"BATAK_PAUSE_SCALE": 0}) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        save_side_by_side(browser, phones(browser, server.url), DOCS / "phones.jpg")
        player = arrive(browser, server.url, "en", DESKTOP | {"has_touch": True})
        reach_trick(player.play_bots("ihaleli"), deal=4)
        picture(player, path=DOCS / "desktop.jpg", quality=82, scale="css")
