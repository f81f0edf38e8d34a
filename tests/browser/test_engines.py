"""Firefox and WebKit play as Chromium does."""

import time

import psutil
import pytest

from tests.browser.driver import LEGAL, SELECTED
from tests.harness.engines import Firefox, WebKit
from tests.harness.server import Server

pytestmark = pytest.mark.slow

_UNHURRIED = {"BATAK_PAUSE_SCALE": 0, "BATAK_CLOCK_SCALE": 20}
_TABLE = "document.getElementById('table')?.dataset"
# Not its state: WebKit may go on calling a worker "installing" after it has taken the page over.
_CONTROLLED = "Boolean(navigator.serviceWorker.controller)"
_CUT_OFF = "Boolean(document.querySelector('.stage[data-disconnected]'))"
_SELECTED = "Boolean(document.querySelector('.stage[data-selected]'))"
_CARDS = "document.querySelectorAll('#hand .card').length"


@pytest.fixture(params=[Firefox, WebKit])
def engine(request):
    return request.param


@pytest.fixture
def server(engine):
    with engine.watch(Server(_UNHURRIED)) as server:
        yield server


def await_turn(browser, after=None):
    """The turn at which a choice is offered, or None once a deal has been scored."""
    view = browser.wait_for(f"""(() => {{
      if (document.querySelector("#sheet tbody tr")) return {{ turn: null }};
      return document.querySelector({LEGAL!r}) && {_TABLE}.turn !== "{after}" && {{ ...{_TABLE} }};
    }})()""")
    return view["turn"]


def play(browser, down_to=0):
    """Until so many cards are left, or else to the end of the first deal."""
    turn = None
    while (turn := await_turn(browser, turn)) and browser.evaluate(_CARDS) > down_to:
        browser.press(LEGAL)
        # A bid needs a second press, and so does a card that is hit by a double click.
        browser.wait_for(f"{_TABLE}.turn !== '{turn}' || {_SELECTED}")
        if browser.evaluate(_SELECTED):
            browser.press(SELECTED)


def test_a_deal_is_played_online_across_a_restart_and_another_with_no_server(engine, server):
    with engine() as browser:
        browser.visit(server.url)
        browser.wait_for(_CONTROLLED)
        # A turn must wait while the server restarts.
        browser.evaluate("localStorage['batak:playForced'] = 'false'")
        browser.press("[data-play-bots=classic]")
        play(browser, down_to=9)
        browser.evaluate("window.unreloaded = true")
        server.kill()
        browser.wait_for(_CUT_OFF)
        server.start()
        browser.wait_for(f"!{_CUT_OFF}")
        assert browser.evaluate(f"[{_CARDS}, window.unreloaded]") == [9, True]
        play(browser)
        assert browser.evaluate("document.querySelectorAll('#sheet tbody td').length") == 4

        browser.visit(server.url)
        server.kill()
        browser.press("[data-play-bots=ihaleli]")
        play(browser, down_to=9)
        assert browser.evaluate("location.pathname + location.hash") == "/offline/#play-ihaleli"
        browser.visit(server.url)
        browser.press("[data-play-bots=ihaleli]")
        await_turn(browser)
        assert browser.evaluate(_CARDS) == 9
        play(browser)
        assert browser.evaluate("document.querySelectorAll('#sheet tbody td').length") == 4


def test_a_form_keeps_what_was_typed_while_the_server_is_gone(engine, server):
    with engine() as browser:
        browser.visit(f"{server.url}/new/?variant=classic")
        browser.wait_for(_CONTROLLED)
        browser.evaluate("document.querySelector('[name=target]').value = 77")
        server.kill()
        browser.press("[data-open-table]")
        browser.press("[data-unreachable] button")
        server.start()
        browser.press("[data-open-table]")
        assert "77" in browser.wait_for("document.querySelector('.share .note')?.textContent")


def test_firefox_earns_no_delay_of_its_own_in_an_outage():
    """It would wait longer after each failed handshake, up to a minute."""
    with Server(_UNHURRIED) as server, Firefox() as browser:
        browser.visit(server.url)
        browser.press("[data-play-bots=classic]")
        play(browser, down_to=12)
        server.kill()
        time.sleep(10)
        server.start()
        browser.wait_for(f"!{_CUT_OFF}")
        assert browser.failed_handshakes <= 1


def test_a_script_error_on_an_earlier_page_fails_the_test_and_no_process_is_left(engine, server):
    # This script needs a page of its own.
    misplace = """new Promise((onload) => document.head.append(Object.assign(
      document.createElement("script"), {type: "module", src: "/static/js/replay.js", onload})))"""
    others = set(psutil.Process().children(recursive=True))
    with pytest.raises(pytest.fail.Exception, match="TypeError"), engine() as browser:
        browser.visit(f"{server.url}/rules/")
        browser.evaluate(misplace)
        browser.visit(server.url)
        started = set(psutil.Process().children(recursive=True)) - others
    assert len(started) > 1
    left = psutil.wait_procs(started, timeout=10)[1]
    assert [each for each in left if each.status() != psutil.STATUS_ZOMBIE] == []
