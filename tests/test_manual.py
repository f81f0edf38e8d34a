"""The manual points only at things that exist, and leaves out no part of the interface."""

import re
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest

from tables.moved import MODULES
from tests.harness.server import site_environment

ROOT = Path(__file__).parents[1]
PAGES = sorted(ROOT.glob("docs/**/*.md"))
each_page = pytest.mark.parametrize(
    "page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name
)

_TOP = r"(?<![\w/.-])(?:accounts|batak_site|tables|tests|templates|docs|locale|\.ci)"
# Operators are shown how a logger's name has changed.
_OLD_ON_PURPOSE = {"tables.consumers.sweeper"}


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links_of(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def code_of(page):
    return "\n".join(re.findall(r"```.*?```|`.*?`", text_of(page), re.DOTALL))


def test_the_readme_lists_every_page():
    assert {target for target, _ in links_of(ROOT / "README.md")} >= {*PAGES}


@each_page
def test_its_links_lead_somewhere(page):
    for target, anchor in links_of(page):
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


@each_page
def test_the_paths_that_it_quotes_exist(page):
    paths = re.findall(rf"{_TOP}/[\w/.@-]*", code_of(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []


@each_page
def test_the_modules_that_it_quotes_exist_and_have_not_moved(page):
    for name in {*re.findall(rf"{_TOP}(?:\.\w+)+", code_of(page))} - _OLD_ON_PURPOSE:
        assert not any(f"{name}.".startswith(f"{old}.") for old in MODULES)
        if not (ROOT / f"{name.replace('.', '/')}.py").exists():
            resolve_name(name)


@pytest.fixture(scope="module")
def interface(tmp_path_factory):
    command = [sys.executable, ROOT / "tests/release/interface.py"]
    environment = site_environment(tmp_path_factory.mktemp("data"))
    lines = subprocess.check_output(command, env=environment, text=True).splitlines()
    return lambda kind: [line.split()[1:] for line in lines if line.startswith(f"{kind} ")]


def test_the_table_of_settings_has_every_setting(interface):
    listed = re.findall(r"^\| `([A-Z_]+)` \| .* \| .* \|", text_of(ROOT / "docs/settings.md"), re.M)
    assert {*listed} == {name for [name] in interface("setting")}


def test_the_table_of_socket_messages_has_every_message_and_field(interface):
    rows = re.findall(r'`\{"type": "(\w+)"(.*?)\}`', text_of(ROOT / "docs/architecture.md"))
    listed = {(name, field) for name, rest in rows for field in re.findall(r'"(\w+)":', rest)}
    assert listed | {(name,) for name, _ in rows} == {*map(tuple, interface("message"))}
