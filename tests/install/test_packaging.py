"""What `pyproject.toml` promises to someone who installs the site."""

import ast
import os
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tests.harness.client import Visitor
from tests.harness.server import BATAK, Server, free_port, site_environment

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PACKAGES = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
REQUIREMENTS = [Requirement(line) for line in PYPROJECT["project"]["dependencies"]]
PYTHONS = list(
    SpecifierSet(PYPROJECT["project"]["requires-python"]).filter(
        f"3.{minor}" for minor in range(100)
    )
)


def imported_modules():
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_every_package_that_the_source_imports_is_declared():
    outside = {name.partition(".")[0] for name in imported_modules()}
    outside -= {*sys.stdlib_module_names, *PACKAGES}
    providers = packages_distributions()
    needed = {canonicalize_name(provider) for name in outside for provider in providers[name]}
    assert "django" in needed
    assert needed - {requirement.name for requirement in REQUIREMENTS} == set()


def test_every_dependency_is_bounded_on_both_sides():
    for requirement in REQUIREMENTS:
        assert {bound.operator for bound in requirement.specifier} == {">=", "<"}, requirement


@pytest.mark.parametrize(
    "name",
    ["autobahn", "channels", "channels-redis", "daphne", "django-allauth", "psycopg", "twisted"],
)
def test_a_package_that_mends_only_its_newest_minor_release_may_take_the_next(name):
    allowed = next(each.specifier for each in REQUIREMENTS if each.name == name)
    oldest = next(bound.version for bound in allowed if bound.operator == ">=")
    major, minor, *_ = map(int, oldest.split("."))
    assert f"{major}.{minor + 1}" in allowed


def test_only_tested_pythons_are_allowed_and_none_is_forced():
    assert PYTHONS == ["3.11", "3.12", "3.13", "3.14"]
    assert not (ROOT / ".python-version").exists()


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("darwin", "x86_64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("win32", "x86", False),
        ("linux", "armv7l", False),
        ("linux", "i686", False),
        ("android", "aarch64", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_psycopg_binary_is_asked_for_only_where_it_has_a_wheel(system, machine, has_wheel):
    platform = {"sys_platform": system, "platform_machine": machine}
    extras = {
        extra
        for each in REQUIREMENTS
        if each.name == "psycopg" and (not each.marker or each.marker.evaluate(platform))
        for extra in each.extras
    }
    assert extras == ({"pool", "binary"} if has_wheel else {"pool"})


@pytest.fixture
def without_libpq(tmp_path):
    """Settings under which psycopg has no wheel of its own, and finds no library."""
    (tmp_path / "sitecustomize.py").write_text(
        "import ctypes.util, shutil, sys\n"
        "sys.modules['psycopg_binary'] = None\n"
        "ctypes.util.find_library = shutil.which = lambda *_: None\n"
    )
    settings = {"PYTHONPATH": str(tmp_path), "PATH": ""}
    command = [sys.executable, "-c", "import psycopg"]
    run = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert "libpq library not found" in run.stderr
    return settings


def test_the_sqlite_site_needs_no_libpq(without_libpq):
    with Server({"BATAK_PAUSE_SCALE": 0, "DATABASE_URL": "", **without_libpq}) as server:
        guest = Visitor(server.url)
        page = guest.connect(guest.play_bots()).play_until(lambda page: page.legal)
        page.close()
        assert len(page.hand) == 13


@pytest.mark.parametrize(
    ("words", "url", "advice"),
    [
        (["serve", "--port", "0"], "postgres://me@127.0.0.1:{port}/batak", "libpq"),
        (["import_sqlite", "batak.db"], "", "Set DATABASE_URL"),
    ],
)
def test_postgresql_without_libpq_gets_one_line(without_libpq, tmp_path, words, url, advice):
    settings = without_libpq | {"DATABASE_URL": url.format(port=free_port())}
    env = site_environment(tmp_path / "data", settings)
    run = subprocess.run([*BATAK, *words], env=env, capture_output=True, text=True, timeout=60)
    assert run.returncode == 1
    (line,) = run.stderr.splitlines()
    assert advice in line
