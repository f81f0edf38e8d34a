import time
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tables.runtime.socket_counts import MOST_FOR_A_PLAYER

pytestmark = pytest.mark.slow

KEEP_SOCKET = """
document.addEventListener("htmx:ws:after:connection", (event) => {
  window.opened = [...(window.opened ?? []), event.detail.connection.socket];
}, true);
"""


@pytest.fixture
def page(new_player):
    player = new_player()
    player.page.add_init_script(KEEP_SOCKET)
    player.play_bots()
    player.page.wait_for_selector("#hand .card")
    return player.page


def test_a_displaced_page_says_why_and_reconnects_only_when_asked(site, page):
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())
    options = {"origin": site.url, "proxy": None, "additional_headers": {"Cookie": cookies}}
    with ExitStack() as stack:
        for _ in range(MOST_FOR_A_PLAYER):
            stack.enter_context(connect(f"ws{site.url[4:]}/ws/lobby/", **options))
        expect(page.locator("#displaced")).to_be_visible()
        page.wait_for_timeout(1000)
        assert page.evaluate("opened.length") == 1
        expect(page.locator(".connection")).to_be_hidden()
        with page.expect_navigation():
            page.click("#displaced button")
        page.wait_for_function("() => window.opened?.[0].readyState === WebSocket.OPEN")
        expect(page.locator("#displaced")).to_be_hidden()


def test_a_page_that_floods_is_told_and_rests_before_it_reconnects(page):
    started = time.monotonic()
    page.evaluate("for (let sent = 0; sent < 300; sent++) opened[0].send('{}')")
    page.wait_for_selector("#notice [data-reason=TOO_FAST]")
    page.wait_for_function("() => opened.length === 2")
    assert time.monotonic() - started > 1.5
    expect(page.locator(".connection")).to_be_hidden()
