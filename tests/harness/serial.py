"""A pytest plugin: while a test marked `serial` runs, every other worker waits."""

import fcntl
from pathlib import Path

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "serial: depends on real time, so it runs alone")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_protocol(item):
    if not hasattr(item.config, "workerinput"):
        return (yield)
    shared_folder = Path(item.config.option.basetemp).parent
    with (shared_folder / "machine.lock").open("w") as machine:
        # Whoever waits for the machine holds the door, so that later tests cannot overtake.
        with (shared_folder / "door.lock").open("w") as door:
            fcntl.flock(door, fcntl.LOCK_EX)
            alone = item.get_closest_marker("serial")
            fcntl.flock(machine, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
        try:
            return (yield)
        finally:
            fcntl.flock(machine, fcntl.LOCK_UN)  # A forked child may keep the file open.
