"""A pytest plugin: a crash in any server's log fails the test during which it was logged."""

import re

import pytest

from tests.harness.server import SERVERS

_CRASH = re.compile("Traceback|Fatal Python error|was never awaited|destroyed but it is pending")
_RECORD_START = re.compile(r"^(?=\d{4}-\d\d-\d\d[ T]\d\d:)", re.MULTILINE)


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "tracebacks(*words): a server may log a traceback that holds any of the words"
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """After the fixtures, so that a crash on closing a page or stopping a server counts too."""
    try:
        return (yield)
    finally:
        expected = [words for mark in item.iter_markers("tracebacks") for words in mark.args]
        crashes = [
            f"The server at {server.url} logged:\n{record}"
            for server in list(SERVERS)
            for record in _new_records(server, is_last_test=nextitem is None)
            if _CRASH.search(record) and not any(words in record for words in expected)
        ]
        if crashes:
            pytest.fail("\n".join(crashes[:10]), pytrace=False)


def _new_records(server, is_last_test):
    if is_last_test:
        server.stop()
    server.wait_until_idle()
    if server.is_closed:
        SERVERS.remove(server)
    return _RECORD_START.split(server.take_new_log())
