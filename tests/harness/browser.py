"""A pytest plugin: Chromium, and pages that fail the test when they misbehave."""

import asyncio
import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# Loopback under a name that browsers do not trust, like an address on a local network.
INSECURE_HOST = "batak.test"

# The shell comes first because it is cheaper: it opens no window for each visitor.
_CHROMIUM_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
_PATIENCE = 20_000
_PLAYWRIGHT_LOOP = pytest.StashKey[asyncio.AbstractEventLoop]()
_REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`));
"""


def chromium_path():
    return next(filter(None, map(shutil.which, _CHROMIUM_NAMES)), None)


@pytest.fixture(scope="session")
def browser(request):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=_PATIENCE)
    with sync_playwright() as playwright:
        on_path = chromium_path()
        if not on_path and not Path(playwright.chromium.executable_path).exists():
            pytest.skip("No Chromium: put one on PATH, or run `playwright install chromium`.")
        rules = f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"
        chromium = playwright.chromium.launch(executable_path=on_path, args=[rules])
        loop = request.config.stash[_PLAYWRIGHT_LOOP] = asyncio.get_running_loop()
        _mark_running(loop)
        yield chromium
        _mark_running(loop)
        chromium.close()
    del request.config.stash[_PLAYWRIGHT_LOOP]
    _mark_running(None)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Playwright leaves its paused event loop marked as running, which breaks `asyncio.run`,
    `async_to_sync` and Django's database. So the mark is there only for browser tests.
    """
    if loop := item.config.stash.get(_PLAYWRIGHT_LOOP, None):
        _mark_running(loop if "browser" in item.fixturenames else None)


def _mark_running(loop):
    asyncio._set_running_loop(loop)
    if loop:
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    else:
        os.environ.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)


def watch_for_faults(context):
    """Return a list that fills with script errors, CSP violations and requests to other hosts."""
    faults = []
    own_hosts = set()

    def check_host(url):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https", "ws", "wss") and parts.netloc not in own_hosts:
            faults.append(f"Request to another host: {url}")

    def check_request(request):
        if request.is_navigation_request() and not request.frame.parent_frame:
            own_hosts.add(urlsplit(request.url).netloc)
        check_host(request.url)

    def check_console(message):
        if message.text.startswith("CSP violation"):
            faults.append(message.text)

    context.add_init_script(_REPORT_VIOLATIONS)
    context.on("console", check_console)
    context.on("request", check_request)
    context.on("weberror", lambda event: faults.append(f"Script error: {event.error.stack}"))
    context.on("page", lambda page: page.on("websocket", lambda socket: check_host(socket.url)))
    return faults


@pytest.fixture
def new_page(browser):
    """Opens a page as a new visitor. Further options go to Playwright's `new_context`."""
    opened = []

    def open_page(language="en", phone=True, **options):
        device = PHONE if phone else DESKTOP
        # A service worker would answer for a stopped server, and hide requests from `page.route`.
        defaults = {"locale": language, "service_workers": "block"}
        context = browser.new_context(**{**defaults, **device, **options})
        context.set_default_timeout(_PATIENCE)
        opened.append((context, watch_for_faults(context)))
        return context.new_page()

    yield open_page
    for context, _ in opened:
        context.close()
    if faults := [fault for _, found in opened for fault in found]:
        pytest.fail("\n".join(faults), pytrace=False)
