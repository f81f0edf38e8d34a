"""The command line, as a user meets it."""

import re
import socket
import sqlite3
import subprocess
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.harness.server import BATAK, Server, site_environment


def batak(*words, data_dir, **settings):
    return subprocess.run(
        [*BATAK, *words],
        env=site_environment(data_dir, settings),
        capture_output=True,
        text=True,
        timeout=90,
    )


def fetch(url, **headers):
    try:
        with build_opener(ProxyHandler({})).open(
            Request(url, headers=headers), timeout=30
        ) as reply:
            return reply.status, reply.headers, reply.read()
    except HTTPError as reply:
        return reply.status, reply.headers, reply.read()


def assert_refused_in_one_line(run, cause):
    assert run.returncode == 1
    (line,) = (run.stdout + run.stderr).splitlines()
    assert cause in line


@pytest.fixture(scope="module")
def server():
    with Server({"DATABASE_URL": ""}, command=[*BATAK, "--port", "{port}"], fresh=True) as running:
        yield running


def test_the_first_start_makes_the_data_and_prints_the_address(server):
    assert fetch(server.url)[0] == 200
    assert server.log.startswith(f"Batak is at {server.url}/\n")
    with closing(sqlite3.connect(server.data_dir / "batak.db")) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert database.execute("SELECT count(*) FROM accounts_player").fetchone() == (0,)


def test_static_files_are_compressed_and_cached_for_good(server):
    page = fetch(server.url)[2].decode()
    stylesheet = re.search(r"/static/[\w/-]+\.[0-9a-f]{12}\.css", page)[0]
    _, headers, _ = fetch(server.url + stylesheet, **{"Accept-Encoding": "gzip"})
    assert headers["Content-Encoding"] == "gzip"
    assert "immutable" in headers["Cache-Control"]


def test_a_restart_keeps_the_key_and_collects_static_files_only_if_they_changed(server):
    def written():
        names = ("secret_key", "static/staticfiles.json")
        return [(server.data_dir / name).stat().st_mtime_ns for name in names]

    key, manifest = written()
    server.kill()
    server.start()
    assert written() == [key, manifest]

    server.stop()
    (server.data_dir / "static/sources.sha256").write_text("those of an older release")
    server.start()
    assert written()[0] == key
    assert written()[1] > manifest


def test_a_busy_port_gets_one_line(server):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = batak("serve", "--port", str(port), data_dir=server.data_dir)
    assert_refused_in_one_line(run, f"port {port} (Address already in use)")


def test_a_bad_port_or_setting_gets_one_line(tmp_path):
    assert_refused_in_one_line(batak("--port", "70000", data_dir=tmp_path), "--port")
    assert_refused_in_one_line(batak(data_dir=tmp_path, BATAK_URL="batak.example"), "BATAK_URL")


def test_an_unusable_data_folder_or_database_gets_one_line(tmp_path):
    (tmp_path / "batak.db").write_text("These are not the pages of a database.")
    assert_refused_in_one_line(batak(data_dir=tmp_path / "batak.db"), "BATAK_DATA_DIR")
    assert_refused_in_one_line(batak(data_dir=tmp_path), "file is not a database")


def test_other_words_go_to_django(tmp_path):
    assert "no issues" in batak("check", data_dir=tmp_path).stdout


def test_verify_needs_no_settings_and_makes_no_data_folder(tmp_path):
    run = batak("verify", "--help", data_dir=tmp_path / "data", BATAK_URL="nonsense")
    assert "usage: batak verify" in run.stdout
    assert not (tmp_path / "data").exists()


def test_a_public_address_is_the_only_host_and_makes_cookies_secure():
    with Server({"BATAK_URL": "https://batak.example:8443"}) as server:
        status, headers, _ = fetch(server.url, Host="batak.example:8443")
        assert status == 200
        assert "Secure" in headers["Set-Cookie"]
        assert fetch(server.url)[0] == 400
