"""Small suites that must fail, run by a pytest of their own."""

import re

import pytest

SHARED_SERVER = '''
import logging, socket, sys
import pytest
from tests.harness.server import Server

PROGRAM = """
import signal, socket, sys, time, traceback

def crash(words):
    print("2030-01-01 12:00:00 ERROR", file=sys.stderr)
    try:
        raise ValueError(words)
    except ValueError:
        traceback.print_exc()

def stop(*_):
    if "badly" in sys.argv:
        crash("while stopping")
    sys.exit()

signal.signal(signal.SIGTERM, stop)
listener = socket.create_server(("127.0.0.1", int(sys.argv[1])))
while True:
    if words := listener.accept()[0].recv(100).decode():
        busy_until = time.process_time() + 0.05  # The test is over by then.
        while time.process_time() < busy_until:
            pass
        crash(words)
"""

def new_server(*words):
    command = [sys.executable, "-c", PROGRAM, "{port}", *words]
    return Server({"DATABASE_URL": ""}, command=command, fresh=True)

def crash(server, words):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(words.encode())

@pytest.fixture(scope="session")
def shared():
    with new_server() as server:
        yield server

@pytest.fixture
def crashing_afterwards(shared):
    yield
    crash(shared, "on leaving")

def test_before(shared): pass
def test_crash(shared): crash(shared, "boom")
def test_after(shared): pass
def test_crash_in_teardown(crashing_afterwards): pass

@pytest.mark.tracebacks("boom")
def test_expected(shared): crash(shared, "boom")

@pytest.mark.tracebacks("boom")
def test_another_than_expected(shared): crash(shared, "bang")

def test_crash_while_stopping():
    with new_server("badly"):
        pass

def test_swallowed_crash():
    try:
        1 / 0
    except ZeroDivisionError:
        logging.exception("Carrying on")

def test_last_but_one(shared): pass
def test_never_stopped(): new_server("badly").start()
'''

TWO_WORKERS = """
import os, time
from pathlib import Path
import pytest

@pytest.mark.parametrize(
    "number", [pytest.param(n, marks=[pytest.mark.serial] * (n % 3 == 0)) for n in range(12)]
)
def test_turn(number):
    began = time.monotonic()
    time.sleep(0.05)
    Path(f"{number}.turn").write_text(f"{began} {time.monotonic()}")
"""


@pytest.fixture
def run_suite(pytester, pytestconfig, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def run_suite(source, *options):
        pytester.makepyfile(source)
        return pytester.runpytest_subprocess("-rE", *options)

    return run_suite


def test_a_crash_fails_the_test_that_caused_it_and_no_other(run_suite):
    run = run_suite(SHARED_SERVER, "-p", "tests.harness.crashes")
    blamed = re.findall(r"^ERROR \S+::(\w+)", run.stdout.str(), re.MULTILINE)
    assert blamed == [
        "test_crash",
        "test_crash_in_teardown",
        "test_another_than_expected",
        "test_crash_while_stopping",
        "test_swallowed_crash",
        "test_never_stopped",
    ]
    assert run.ret == pytest.ExitCode.TESTS_FAILED
    assert "ValueError: boom" in run.outlines


def test_nothing_runs_beside_a_serial_test(run_suite, pytester):
    run_suite(TWO_WORKERS, "-p", "xdist", "-p", "tests.harness.serial", "-n2").assert_outcomes(12)
    turns = [
        [float(time) for time in (pytester.path / f"{number}.turn").read_text().split()]
        for number in range(12)
    ]
    for began, ended in turns[::3]:
        assert [turn for turn in turns if turn[0] < ended and began < turn[1]] == [[began, ended]]
