import os
import signal

import pytest
from django.core.cache import cache
from django.utils import translation

pytest_plugins = [
    "pytester",
    "tests.browser.fixtures",
    "tests.harness.browser",
    "tests.harness.crashes",
    "tests.harness.serial",
    "tests.harness.tiers",
]

# A shell's background job ignores Ctrl+C, and the servers that tests start would inherit that.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _forget_language():
    """A request leaves its language active on the thread that the next test uses."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    cache.clear()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped_in_ci((yield))


def _fail_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure when CI is set. {report.longrepr[-1]}"
    return report
