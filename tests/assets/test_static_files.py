"""Static files while releases come and go on one data folder."""

import gzip
import re
import shutil
import subprocess
import sys

import pytest

from batak_site.assets.paths import PACKAGE_DIR
from tests.commands.test_commands import fetch
from tests.harness.server import Server, site_environment

STYLESHEET = (PACKAGE_DIR / "static/css/site.css").read_bytes()

# Starts like a release that has one more static file.
ANOTHER_RELEASE = """
import os, sys, django
os.environ["DJANGO_SETTINGS_MODULE"] = "batak_site.settings"
from django.conf import settings
settings.STATICFILES_DIRS = [sys.argv[1]]
django.setup()
from batak_site.database.startup import collect_changed_static_files
collect_changed_static_files()
"""


def start_another_release(data_dir, sources, style):
    (sources / "css").mkdir(exist_ok=True)
    (sources / "css/site.css").write_text(style)
    command = [sys.executable, "-c", ANOTHER_RELEASE, sources]
    subprocess.run(command, env=site_environment(data_dir), check=True)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_serves_its_own_files(server):
    status, _, worker = fetch(f"{server.url}/service-worker.js")
    addresses = re.findall(r'"(/static/[^"]+)"', worker.decode())
    assert status == 200
    assert len(addresses) > 10
    assert {fetch(server.url + address)[0] for address in addresses} == {200}
    assert fetch(f"{server.url}/static/css/site.css")[2] == STYLESHEET


@pytest.fixture(scope="module")
def server():
    """One whose folder has been cleared under it, as the first release does on a rollback."""
    with Server({"DATABASE_URL": ""}) as running:
        shutil.rmtree(running.data_dir / "static")
        yield running


def test_a_process_outlives_its_folder(server):
    assert_serves_its_own_files(server)
    assert fetch(f"{server.url}/static/css/site.0123456789ab.css")[0] == 404


def test_compression_ranges_and_revalidation_work_from_memory(server):
    url = f"{server.url}/static/css/site.css"
    _, headers, packed = fetch(url, **{"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed) == STYLESHEET
    assert headers["Content-Type"].startswith("text/css")
    assert "Access-Control-Allow-Origin" not in headers and "Last-Modified" not in headers
    assert fetch(url, **{"If-None-Match": headers["ETag"]})[::2] == (304, b"")
    assert fetch(url, Range="bytes=5-24")[::2] == (206, STYLESHEET[5:25])
    assert fetch(url, Range="bytes=9999999-")[::2] == (416, b"")


@pytest.mark.slow
def test_upgrades_neither_disturb_a_running_process_nor_pile_up(tmp_path):
    with Server({"DATABASE_URL": ""}) as server:
        for colour in ("red", "blue"):
            start_another_release(server.data_dir, tmp_path, f"a {{ color: {colour} }}")
        assert_serves_its_own_files(server)
        assert len(list(server.data_dir.glob("static*/css/site.*.css"))) == 1


@pytest.mark.slow
def test_the_first_release_keeps_its_folder_which_it_reads_at_each_request():
    server = Server({"DATABASE_URL": ""})
    theirs = server.data_dir / "static"
    shutil.rmtree(theirs)
    theirs.mkdir()
    (theirs / "sources.sha256").write_text("those of the first release")
    (theirs / "site.0123456789ab.css").write_text("a { color: red }")
    before = contents(theirs)
    with server:
        assert_serves_its_own_files(server)
        assert contents(theirs) == before


@pytest.mark.slow
def test_a_file_that_has_gone_missing_is_collected_again():
    server = Server({"DATABASE_URL": ""})
    (server.data_dir / "static/css/site.css").unlink()
    with server:
        assert_serves_its_own_files(server)
