"""Commands that are run before the site's first start, or before its first after an upgrade."""

import sqlite3
from contextlib import closing

import pytest

from tests.commands.test_commands import assert_refused_in_one_line, batak
from tests.release.frozen import restore_sqlite

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("prepare", [lambda file: None, restore_sqlite], ids=["fresh", "released"])
def test_createsuperuser_just_works(tmp_path, prepare):
    prepare(tmp_path / "batak.db")
    words = ("createsuperuser", "--noinput", "--username=Keeper", "--email=")
    run = batak(*words, data_dir=tmp_path, DJANGO_SUPERUSER_PASSWORD="thirteen tricks")
    assert (run.returncode, run.stderr) == (0, "")
    with closing(sqlite3.connect(tmp_path / "batak.db")) as database:
        assert database.execute("SELECT 1 FROM accounts_player WHERE name = 'Keeper'").fetchone()


@pytest.mark.parametrize("command", ["clearsessions", "dumpdata", "remove_stale_contenttypes"])
def test_so_do_other_commands_that_need_tables(tmp_path, command):
    run = batak(command, data_dir=tmp_path)
    assert (run.returncode, run.stderr) == (0, "")


def test_a_missing_user_is_named(tmp_path):
    assert_refused_in_one_line(batak("changepassword", "nobody", data_dir=tmp_path), "not exist")


def test_asking_for_help_makes_no_database(tmp_path):
    assert batak("createsuperuser", "--help", data_dir=tmp_path).returncode == 0
    assert not (tmp_path / "batak.db").exists()


@pytest.mark.parametrize("command", ["createsuperuser", "showmigrations", "migrate"])
def test_a_damaged_database_gets_one_line(tmp_path, command):
    (tmp_path / "batak.db").write_text("These are not the pages of a database.")
    assert_refused_in_one_line(batak(command, data_dir=tmp_path), "file is not a database")


def test_a_file_that_cannot_be_written_gets_one_line(tmp_path):
    run = batak("dumpdata", "--output", tmp_path / "missing/site.json", data_dir=tmp_path)
    assert_refused_in_one_line(run, "No such file")
