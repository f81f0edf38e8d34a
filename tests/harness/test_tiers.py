"""Every test runs somewhere in CI, and those that use a database run on both kinds."""

import ast
import re
import shlex
import subprocess
import sys

import pytest

from tests.harness.databases import POSTGRESQL

PURE = "tests/rules/test_scoring.py"
ROWS = "tests/accounts/test_rename.py"
OWN_SERVER = "tests/server/test_metrics.py"
SHARED_SERVER = "tests/talk/test_socket.py"
BROWSER = "tests/talk/test_browser.py"


@pytest.fixture
def collect(pytestconfig, monkeypatch):
    monkeypatch.setenv(POSTGRESQL, "postgres://nobody@127.0.0.1:1/none")  # So that none is started.

    def collect(*options):
        command = [sys.executable, "-m", "pytest", "-n0", "--collect-only", "-q", *options]
        listing = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True)
        return set(re.findall(r"^tests/[^\[\n]+::\w+", listing, re.MULTILINE))

    return collect


@pytest.mark.slow
def test_ci_runs_every_test_that_is_written(collect, pytestconfig):
    root = pytestconfig.rootpath
    written = {
        f"{path.relative_to(root)}::{name}"
        for path in root.glob("tests/**/*.py")
        for name in _tests_in(path)
    }
    runs = re.findall(r"^step uv run pytest(.*)", (root / ".ci/run").read_text(), re.MULTILINE)
    assert "" in runs, "CI runs the README's command."
    assert set().union(*(collect(*shlex.split(options)) for options in runs)) == written


@pytest.mark.slow
def test_postgresql_gets_the_tests_that_can_tell_it_from_sqlite(collect):
    files = [PURE, ROWS, OWN_SERVER, SHARED_SERVER, BROWSER]
    chosen = collect("--postgresql", *files)
    assert chosen >= collect(ROWS, OWN_SERVER, BROWSER)
    assert {test.partition("::")[0] for test in chosen} == {*files[1:]}


def _tests_in(path):
    body = ast.parse(path.read_bytes()).body
    names = [node.name for node in body if getattr(node, "name", "").startswith("test_")]
    assert len(names) == len(set(names)), f"One test hides another of its name in {path}."
    return names
