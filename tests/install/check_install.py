"""Installed outside the checkout, `batak` serves a playable site in Arabic and English.

This installs packages, so it runs only when named: `pytest tests/install/check_install.py`.
"""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.harness.monitor import expert_moves
from tests.harness.server import Server
from tests.install.test_packaging import PYTHONS
from tests.runtime.test_experts import SETTINGS, against_experts

ARABIC_WORD = re.compile(r"[\u0621-\u064a]{3}")


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


@pytest.fixture
def repository(tmp_path, pytestconfig):
    """The working tree as a new repository, holding only what git would track."""
    folder = tmp_path / "repository"
    bulky = shutil.ignore_patterns(".git", ".venv", ".*_cache", "node_modules")
    shutil.copytree(pytestconfig.rootpath, folder, ignore=bulky)
    author = ["-c", "user.name=Batak", "-c", "user.email=batak@localhost"]
    run("git", "init", "--quiet", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", *author, "commit", "--quiet", "--no-gpg-sign", "-m", "Snapshot", cwd=folder)
    run("git", "clean", "--quiet", "-dfx", cwd=folder)
    return folder


def as_wheel(repository):
    run("uv", "build", "--quiet", cwd=repository)
    (wheel,) = repository.glob("dist/*.whl")
    return str(wheel)


def as_git_url(repository):
    return f"git+{repository.as_uri()}"


def play_until_a_card_is_played(page):
    table = page.locator("#table")
    while True:
        choice = page.locator('button[data-move]:not([aria-disabled="true"])').first
        choice.wait_for()
        phase, version = table.get_attribute("data-phase"), table.get_attribute("data-version")
        choice.press("Enter")
        choice.press("Enter")
        expect(table).not_to_have_attribute("data-version", version)
        if phase == "play":
            return


@pytest.mark.parametrize(("package", "python"), [(as_wheel, PYTHONS[0]), (as_git_url, PYTHONS[-1])])
def test_an_installed_copy_is_playable(package, python, repository, tmp_path, new_page):
    run("uv", "venv", "--quiet", "--python", python, "env", cwd=tmp_path)
    run("uv", "pip", "install", "--quiet", "--python", "env", package(repository), cwd=tmp_path)
    shutil.rmtree(repository)

    command = [tmp_path / "env/bin/batak", "serve", "--port", "{port}"]
    with Server(SETTINGS, command=command, fresh=True) as server:
        for language, variant in [("en", "classic"), ("ar", "ihaleli")]:
            page = new_page(language)
            page.goto(server.url)
            start = page.locator(f'[data-play-bots="{variant}"]')
            assert bool(ARABIC_WORD.search(start.inner_text())) == (language == "ar")
            start.tap()
            play_until_a_card_is_played(page)

        player, code, page = against_experts(server)  # They need NumPy, and processes of their own.
        page.play_until().close()
        assert len(player.record(code)["deals"][-1]["moves"]) > 52
        assert expert_moves(server)["full"] > 0
