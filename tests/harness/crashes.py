"""A pytest plugin: a crash in any server's log fails the test during which it was logged."""

import logging
import re

import pytest

from tests.harness.server import SERVERS

_CRASH = re.compile("Traceback|Fatal Python error|was never awaited|destroyed but it is pending")
_RECORD_START = re.compile(r"^(?=\d{4}-\d\d-\d\d[ T]\d\d:)", re.MULTILINE)


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "tracebacks(*words): the site may log a traceback that holds any of the words"
    )


class _Tracebacks(logging.Handler):
    def __init__(self):
        super().__init__()
        self.records = []

    def emit(self, record):
        is_refusal = record.name.startswith("django.security.")
        if record.exc_info and record.levelno >= logging.ERROR and not is_refusal:
            self.records.append(self.format(record))


@pytest.fixture(autouse=True)
def _no_crash_is_swallowed(request):
    """The site's code in the test's own process. A test that takes `caplog` judges for itself."""
    logged = _Tracebacks()
    logging.root.addHandler(logged)
    yield
    logging.root.removeHandler(logged)
    if "caplog" not in request.fixturenames:
        _fail_on_crashes(request.node, logged.records)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """After the fixtures, so that a crash on closing a page or stopping a server counts too."""
    try:
        return (yield)
    finally:
        records = [
            f"The server at {server.url} logged:\n{record}"
            for server in list(SERVERS)
            for record in _new_records(server, is_last_test=nextitem is None)
        ]
        _fail_on_crashes(item, records)


def crashes_in(log, expected=()):
    """The records of a log that tell of a crash, but for those with any of the `expected` words."""
    return _crashes_among(_RECORD_START.split(log), expected)


def _crashes_among(records, expected):
    return [
        record
        for record in records
        if _CRASH.search(record) and not any(words in record for words in expected)
    ]


def _fail_on_crashes(item, records):
    expected = [words for mark in item.iter_markers("tracebacks") for words in mark.args]
    crashes = _crashes_among(records, expected)
    if crashes:
        pytest.fail("\n".join(crashes[:10]), pytrace=False)


def _new_records(server, is_last_test):
    if is_last_test:
        server.stop()
    server.wait_until_idle()
    if server.is_closed:
        SERVERS.remove(server)
    return _RECORD_START.split(server.take_new_log())
