"""The harness must be able to fail, and must leave other tests in peace."""

import asyncio
import os
import subprocess
import sys

import pytest

from accounts.models import Player
from tests.harness.browser import watch_for_faults

# Playwright answers for both addresses itself; nothing is sent to them.
HERE, ELSEWHERE = "http://127.0.0.1:8101/", "http://127.0.0.1:8102/"


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("<script>missing()</script>", "Script error"),
        (f'<img src="{ELSEWHERE}">', "Request to another host"),
        ('<p style="color: red">', "CSP violation"),
    ],
)
@pytest.mark.smoke
def test_a_misbehaving_page_is_noticed(browser, html, fault):
    with browser.new_context() as context:
        faults = watch_for_faults(context)
        headers = {"Content-Type": "text/html", "Content-Security-Policy": "style-src 'self'"}
        context.route("**/*", lambda route: route.fulfill(body=html, headers=headers))
        page = context.new_page()
        page.goto(HERE, wait_until="load")
        for _ in range(100):
            if not faults:
                page.wait_for_timeout(50)
    assert faults[0].startswith(fault)


@pytest.mark.smoke
def test_a_browser_test_can_use_the_database(new_page, db):
    new_page()
    assert Player.objects.create(name="Ayşe").pk


def test_other_tests_can_run_an_event_loop_while_the_browser_is_open(transactional_db):
    assert asyncio.run(asyncio.sleep(0, "done")) == "done"
    assert "DJANGO_ALLOW_ASYNC_UNSAFE" not in os.environ
    assert Player.objects.count() == 0


@pytest.mark.slow
def test_no_chromium_is_a_failure_in_ci(tmp_path, pytestconfig):
    test = f"{__file__}::{test_a_browser_test_can_use_the_database.__name__}"
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-n0", "-p", "no:cacheprovider", test],
        env=os.environ | {"CI": "1", "PATH": "", "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path)},
        cwd=pytestconfig.rootpath,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 1
    assert "A skip is a failure when CI is set. Skipped: No Chromium" in run.stdout
