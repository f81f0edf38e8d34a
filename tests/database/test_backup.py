import errno
import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from batak_site.database.backup import BackupError, back_up
from tables.rules.record import read_record, replay
from tests.commands.test_commands import assert_refused_in_one_line, batak
from tests.harness.client import Visitor
from tests.harness.server import Server


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def database(tmp_path):
    """Two hundred pages, whose amounts add up to nothing."""
    path = tmp_path / "site.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("PRAGMA journal_mode=WAL; CREATE TABLE ledger (amount, padding)")
        connection.executemany("INSERT INTO ledger VALUES (0, zeroblob(3000))", [()] * 200)
        connection.commit()
    return path


@pytest.fixture
def target(tmp_path):
    (tmp_path / "copies").mkdir()
    return tmp_path / "copies" / "copy 1?.db"


@pytest.mark.slow
def test_a_backup_taken_in_mid_match_is_restored_and_played_on(target):
    with Server({"BATAK_PAUSE_SCALE": 0, "BATAK_CLOCK_SCALE": 100, "DATABASE_URL": ""}) as server:
        guest = Visitor(server.url)
        code = guest.post("/play/", variant="ihaleli", scoring="tricks", clock=40).split("/")[2]
        page = guest.connect(code).play_until(lambda page: page.legal and len(page.hand) == 9)
        saved = (page.version, page.hand)
        run = batak("backup", target, data_dir=server.data_dir)
        assert run.returncode == 0, run.stderr
        assert str(server.data_dir / "secret_key") in run.stdout
        assert list(target.parent.iterdir()) == [target]
        assert target.stat().st_mode & 0o777 == 0o600
        page.play_until(lambda page: len(page.hand) == 7)
        server.kill()

        # As docs/operating.md says.
        old = server.data_dir.rename(server.data_dir.with_name("old"))
        server.data_dir.mkdir()
        shutil.copy(target, server.data_dir / "batak.db")
        shutil.copy(old / "secret_key", server.data_dir)
        shutil.copytree(old / "static", server.data_dir / "static")  # Only to save time.
        server.start()
        page = guest.connect(code)
        assert (page.version, page.hand) == saved
        page.play_until()
        assert list(replay(read_record(guest.record(code))).totals) == page.totals
        assert guest.record(code)["options"] == {"deals": 8, "scoring": "tricks"}
        assert "40 s a move" in guest.get(f"/t/{code}/")
        page.close()


def test_a_copy_holds_whole_transactions_while_writes_go_on(database, target):
    writing, done = Event(), Event()

    def write():
        with closing(sqlite3.connect(database)) as connection:
            while not done.is_set():
                connection.execute("UPDATE ledger SET amount = amount + 1 WHERE rowid = 1")
                connection.execute("UPDATE ledger SET amount = amount - 1 WHERE rowid = 200")
                connection.commit()
                writing.set()

    with ThreadPoolExecutor() as threads:
        writer = threads.submit(write)
        try:
            assert writing.wait(30)
            for _ in range(10):
                back_up(database, target, overwrite=True)
                assert query(target, "SELECT sum(amount), max(amount) > 0 FROM ledger") == [(0, 1)]
        finally:
            done.set()
        writer.result()


def test_an_earlier_file_is_replaced_only_on_request(database, target):
    target.write_text("earlier")
    with pytest.raises(BackupError, match="--overwrite"):
        back_up(database, target, overwrite=False)
    assert target.read_text() == "earlier"
    back_up(database, target, overwrite=True)
    assert query(target, "SELECT count(*) FROM ledger") == [(200,)]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("site.db", "in use"),
        ("copies/../site.db-wal", "in use"),
        ("copies", "is a folder"),
        ("missing/copy.db", "No such file"),
    ],
)
def test_an_unfit_target_is_refused(database, target, name, cause):
    with pytest.raises(BackupError, match=cause):
        back_up(database, database.parent / name, overwrite=True)


def test_a_full_disk_leaves_the_earlier_backup_and_nothing_else(database, target, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    target.write_text("earlier")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(BackupError, match="No space"):
        back_up(database, target, overwrite=True)
    assert [path.read_text() for path in target.parent.iterdir()] == ["earlier"]


def test_a_damaged_database_is_not_passed_off_as_a_backup(database, target):
    with database.open("rb+") as file:
        file.seek(4096 * 50)
        file.write(b"\xff" * 4096)
    with pytest.raises(BackupError, match=r"damaged|malformed"):
        back_up(database, target, overwrite=False)
    assert not list(target.parent.iterdir())


def test_the_wrong_data_folder_gives_no_empty_backup(tmp_path, target):
    run = batak("backup", target, data_dir=tmp_path / "mistyped")
    assert_refused_in_one_line(run, "There is no database")
    assert not target.exists()
