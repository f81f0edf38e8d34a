"""Whatever a script could call in the release, it can still call."""

import subprocess
import sys
from importlib import import_module

import pytest

from tests.harness.server import Server, site_environment
from tests.release import names
from tests.release.frozen import FOLDER

RELEASED = """
import enum, typing
LIMIT = 5
def deal(seed, count=13, *, dealer, open=False): ...
def log(*words, **fields): ...
async def wait(): ...
class Seat(typing.NamedTuple):
    name: str
    bot: str = ""
    left: bool = False
    def stand(self, now): ...
class Stage(enum.StrEnum):
    OVER = "over"
"""


@pytest.fixture(scope="module")
def run():
    server = Server({"DATABASE_URL": ""})  # For its data folder, whose static files are collected.

    def run(script, *words):
        command = [sys.executable, FOLDER.parent / script, *words]
        return subprocess.check_output(command, env=site_environment(server.data_dir), text=True)

    yield run
    server.close()


def test_every_released_name_takes_its_released_calls(run, tmp_path):
    listed = tmp_path / "names.txt"
    listed.write_text((FOLDER / "names.txt").read_text() + "tables.state:NEVER_THERE\n")
    assert run("names.py", "check", listed).splitlines() == ["tables.state:NEVER_THERE: it is gone"]


def test_every_released_setting_command_route_and_message_remains(run):
    released = set((FOLDER / "interface.txt").read_text().splitlines())
    assert released - set(run("interface.py").splitlines()) == set()


@pytest.fixture
def broken_by(tmp_path, monkeypatch):
    def broken_by(before, after):
        assert before in RELEASED
        (tmp_path / "as_released.py").write_text(RELEASED)
        (tmp_path / "as_changed.py").write_text(RELEASED.replace(before, after))
        monkeypatch.syspath_prepend(tmp_path)
        lines = names.lines_of(import_module("as_released"))
        return list(names.broken(line.replace("as_released", "as_changed") for line in lines))

    yield broken_by
    del sys.modules["as_released"], sys.modules["as_changed"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("LIMIT", "MOST"),
        ("def deal", "def hand_out"),
        ("def stand", "def rise"),
        ("seed, count", "key, count"),
        ("count=13", "count"),
        ("count=13, *", "*, count=13"),
        ("count=13", "salt='', count=13"),
        ("count=13,", "count=13, /,"),
        (", open=False", ""),
        ("open=False", "open=False, level"),
        ("*words, ", ""),
        (", **fields", ""),
        ("async def", "def"),
        ("self, now", "self, now, why"),
        ("def stand(self, now)", "@property\n    def stand(self)"),
        ('bot: str = ""\n    left: bool = False', 'left: bool = False\n    bot: str = ""'),
        ('"over"', '"ended"'),
    ],
)
def test_a_breaking_change_is_caught(broken_by, before, after):
    assert len(broken_by(before, after)) == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("count=13", "count=13, salt=''"),
        ("*, dealer,", "dealer=0, *,"),
        ("left: bool = False", "left: bool = False\n    away: bool = False"),
    ],
)
def test_an_addition_is_not(broken_by, before, after):
    assert broken_by(before, after) == []
