import sqlite3
from contextlib import closing

import psycopg
import pytest

from tables.rules.record import read_record, replay
from tests.commands.test_commands import assert_refused_in_one_line, batak
from tests.harness.client import Visitor
from tests.harness.server import Server
from tests.harness.services import PostgreSQL

pytestmark = pytest.mark.slow

# Gives every kind of row to the site, and leaves a gap at the end of the players' ids.
_FILL = """
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from accounts.models import Player, User
from tables.reports.models import Report
from tables.review.models import Review
from tests.ratings.rated import member, quick_table
from tests.store.rows import played

selin = User.objects.get(username="Selin")
other = member("سلمى")
table = played(quick_table(selin.player, other))
Review.objects.create(seat=other.seats.get(), findings={"mistakes": [{"cost": 2.5}]})
Review.objects.create(seat=selin.player.seats.get(table_id=table.id))
Report.objects.create(player=other, table_id=table.id, name_then="tab\\t\\\\N\\nline")
# As on a site that has been upgraded, its id is not the one that a new database gives.
ContentType.objects.filter(model="report").delete()
kind = ContentType.objects.create(app_label="tables", model="report")
selin.user_permissions.add(Permission.objects.create(codename="view_report", content_type=kind))
LogEntry.objects.create(user=selin, content_type=kind, object_repr="x", action_flag=2)
Player.objects.create(pk=5000, name="Pruned").delete()
"""
_EVERY_ROW = """
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    for row in sorted(model._base_manager.values_list()):
        print(model.__name__, [str(value) for value in row])
"""


@pytest.fixture(scope="module")
def postgresql():
    with PostgreSQL(durable=False) as server:
        yield server


@pytest.fixture
def site():
    server = Server({"BATAK_PAUSE_SCALE": 0, "BATAK_CLOCK_SCALE": 100, "DATABASE_URL": ""})
    yield server
    print(server.log)
    server.close()


def in_shell(site, code, pytestconfig, **settings):
    root = str(pytestconfig.rootpath)
    run = batak("shell", "-v0", "-c", code, data_dir=site.data_dir, PYTHONPATH=root, **settings)
    assert run.returncode == 0, run.stderr
    return run.stdout.splitlines()


def move(site, url):
    file = site.data_dir / "batak.db"
    return batak("import_sqlite", file, data_dir=site.data_dir, DATABASE_URL=url)


def change(site, statement):
    with closing(sqlite3.connect(site.data_dir / "batak.db")) as database:
        database.executescript(statement)


def test_a_site_moves_whole_and_its_match_goes_on(site, postgresql, pytestconfig):
    url = postgresql.new_database()
    with psycopg.connect(url, autocommit=True) as database:
        database.execute("ALTER ROLE batak SET timezone = 'Europe/Istanbul'")
    site.start()
    selin, guest = Visitor(site.url).sign_up("Selin"), Visitor(site.url)
    code = guest.post("/play/", variant="ihaleli", scoring="tricks", clock=40).split("/")[2]
    page = guest.connect(code).play_until(lambda page: page.legal and len(page.hand) == 9)
    in_shell(site, _FILL, pytestconfig)
    assert_refused_in_one_line(move(site, url), "Stop the site first")
    site.kill()  # Its last moves are in the write-ahead log only.

    run = move(site, url)
    assert run.returncode == 0, run.stderr
    rows = in_shell(site, _EVERY_ROW, pytestconfig)
    assert in_shell(site, _EVERY_ROW, pytestconfig, DATABASE_URL=url) == rows
    kinds = {"Rating", "PlayedDeal", "Session", "LogEntry", "Report", "User_user_permissions"}
    assert kinds <= {row.split()[0] for row in rows}
    assert_refused_in_one_line(move(site, url), "already has data")

    (site.data_dir / "batak.db").unlink()
    site.env["DATABASE_URL"] = url
    site.start()
    resumed = guest.connect(code)
    assert resumed.hand == page.hand
    resumed.play_until().close()
    assert list(replay(read_record(guest.record(code))).totals) == resumed.totals
    assert guest.record(code)["options"] == {"deals": 8, "scoring": "tricks"}
    assert "40 s a move" in guest.get(f"/t/{code}/")
    assert "سلمى" in selin.get("/history/")
    Visitor(site.url).sign_in("Selin")
    Visitor(site.url).sign_up("Newcomer").play_bots()
    with psycopg.connect(url) as database:
        found = database.execute("SELECT id FROM accounts_player WHERE name = 'Newcomer'")
        assert found.fetchone()[0] > 5000


def test_a_row_that_does_not_fit_leaves_the_target_ready_for_another_try(site, postgresql):
    url = postgresql.new_database()
    site.start()
    Visitor(site.url).play_bots()
    site.stop()
    change(site, "UPDATE accounts_player SET language = 'longer than its column'")
    assert_refused_in_one_line(move(site, url), 'refused a row of "accounts_player"')
    change(site, "UPDATE accounts_player SET language = 'ar'")
    assert " 1 tables_table" in move(site, url).stdout


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("DELETE FROM django_migrations WHERE app = 'sessions'", "older release"),
        ("INSERT INTO django_migrations VALUES (999, 'tables', '9999_next', 0)", "newer release"),
        ("DROP TABLE django_migrations", "as a Batak database"),
    ],
)
def test_a_file_that_this_release_does_not_know_is_refused(site, postgresql, statement, cause):
    change(site, statement)
    assert_refused_in_one_line(move(site, postgresql.new_database()), cause)


def test_another_applications_database_is_left_untouched(site, postgresql):
    url = postgresql.new_database()
    with psycopg.connect(url, autocommit=True) as database:
        database.execute("CREATE TABLE recipes AS SELECT 'menemen' AS name")
        assert_refused_in_one_line(move(site, url), "already has data, in recipes")
        assert database.execute("SELECT to_regclass('django_migrations')").fetchone() == (None,)


def test_each_command_names_the_database_that_it_needs(site, postgresql, tmp_path):
    assert_refused_in_one_line(move(site, ""), "Set DATABASE_URL")
    run = batak("backup", tmp_path / "copy", data_dir=site.data_dir, DATABASE_URL=postgresql.url)
    assert_refused_in_one_line(run, "pg_dump")
