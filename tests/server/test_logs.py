"""Real failures are logged with their cause, and without a secret or a card."""

import re
import sys
import time
from urllib.error import HTTPError

import psycopg
import pytest

from batak_site.server.redaction import redacted
from tables.rules.cards import DECK
from tables.rules.ruleset import IHALELI
from tests.commands.test_commands import batak
from tests.harness.client import PASSWORD, Visitor
from tests.harness.server import Server, free_port
from tests.harness.services import PostgreSQL
from tests.steps.states import dealt

_CARD = re.compile(rf"\b({'|'.join(DECK)})\b")
_SERVE_WITH_A_FAULTY_STEP = """
from batak_site.cli import main
from tables.steps import turns

def play(table, *arguments):
    raise ValueError(table, table.match.deal.hands, table.seed)

turns.play = play
main()
"""


def wait_for_line(server, words):
    deadline = time.monotonic() + 30
    while words not in server.log:
        assert time.monotonic() < deadline, f"{words!r} was never logged."
        time.sleep(0.05)


def test_a_state_prints_no_secret():
    table = dealt(IHALELI)._replace(selection="HA")
    for shown in (repr(table), str(table), repr(table.match), repr(table.match.deal)):
        assert not _CARD.search(shown)
        assert table.seed not in shown


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("KeyError: ('SA', 'H7')", "KeyError: ('[hidden]', '[hidden]')"),
        (f"bad seed {'9f' * 32}.", "bad seed [hidden]."),
        (f"key=sessions.cache_{'k7' * 16}", "key=sessions.cache_[hidden]"),
        ("at redis://:p@ss@cache/0", "at redis://:[hidden]@cache/0"),
        ("host=db password=abc user=me", "host=db password=[hidden] user=me"),
        ("'argon2$argon2id$v=19$m=1,t=2$c2FsdA$a+b/c'", "'[hidden]'"),
        ("{'selin@mail.example': (550, b'No')}", "{'[hidden]': (550, b'No')}"),
        (
            "violates\nDETAIL:  Failing row (1, two\n\nlines)",
            "violates\nDETAIL:  [hidden]",
        ),
        (
            'invalid input syntax for type bigint: "x"',
            "invalid input syntax for type bigint: [hidden]",
        ),
    ],
)
def test_each_kind_of_secret_is_hidden(text, expected):
    assert redacted(text) == expected


def test_the_sites_own_secrets_are_hidden_wherever_they_stand(settings, monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp://me:open%20sesame@127.0.0.1")
    monkeypatch.setenv("BATAK_METRICS_TOKEN", "for-prometheus")
    text = f"{settings.SECRET_KEY}, open sesame, open%20sesame, for-prometheus"
    assert redacted(text) == "[hidden], [hidden], [hidden], [hidden]"


def test_an_ordinary_line_is_left_alone():
    line = 'Table 7 failed at http://127.0.0.1:8000/t/abc/: File "/batak/tables/state.py", line 9'
    assert redacted(line) == line


@pytest.mark.slow
@pytest.mark.tracebacks("ValueError", "blob too big")
def test_a_crash_in_a_step_and_in_a_password_reset_give_nothing_away():
    mail = f"smtp://batak:mail-password@127.0.0.1:{free_port()}"
    command = [sys.executable, "-c", _SERVE_WITH_A_FAULTY_STEP, "serve", "--port", "{port}"]
    settings = {"BATAK_PAUSE_SCALE": 0, "EMAIL_URL": mail, "DATABASE_URL": ""}
    with Server(settings, command=command) as server:
        player = Visitor(server.url).sign_up("Selin", email="selin@mail.example")
        page = player.connect(player.play_bots()).play_until(lambda page: page.legal)
        page.move()
        wait_for_line(server, "Exception inside application")
        page.close()

        player.post("/accounts/password/reset/", email="selin@mail.example")
        wait_for_line(server, "Check EMAIL_URL")
        (seed,) = server.sql("SELECT seed FROM tables_table")[0]
        server.sql("ALTER TABLE accounts_user RENAME TO lost")
        # Reading this crashes the page, where a missing table is only an outage.
        server.sql("CREATE VIEW accounts_user AS SELECT * FROM lost WHERE zeroblob(3e9)")
        with pytest.raises(HTTPError, match="500"):
            Visitor(server.url).get("/accounts/password/reset/key/1-dkq3ab-0f1e2d/")
        wait_for_line(server, "Internal Server Error: /accounts/password/reset/key/[hidden]")

        assert server.log.count("'[hidden]'") > len(DECK)
        assert "blob too big" in server.log
        assert not _CARD.search(server.log)
        key = (server.data_dir / "secret_key").read_text().strip()
        cookies = [cookie.value for cookie in player.cookies if len(cookie.value) > 8]
        for secret in (seed, key, PASSWORD, "dkq3ab", "mail-password", "selin@", *cookies):
            assert secret not in server.log


@pytest.mark.slow
@pytest.mark.tracebacks('violates check constraint "never"')
def test_a_row_that_postgresql_quotes_is_left_out():
    with (
        PostgreSQL(durable=False) as postgresql,
        Server({"DATABASE_URL": postgresql.url}) as server,
        psycopg.connect(postgresql.url, autocommit=True) as database,
    ):
        player = Visitor(server.url)
        page = player.connect(player.play_bots())  # A solo table runs while its page is open.
        database.execute("ALTER TABLE tables_table ADD CONSTRAINT never CHECK (false) NOT VALID")
        wait_for_line(server, 'violates check constraint "never"')
        page.close()
        with pytest.raises(HTTPError, match="500"):
            Visitor(server.url).play_bots("ihaleli")
        wait_for_line(server, "Internal Server Error: /play/")

        (seed,) = database.execute("SELECT seed FROM tables_table").fetchone()
        assert seed in postgresql.log, "PostgreSQL did quote the row."
        for secret in (seed[:16], "Failing row"):
            assert secret not in server.log


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("DATABASE_URL", "postgres://me:127.0.0.1/sesame@127.0.0.1:{port}/batak"),
        ("EMAIL_URL", "smtp://me:sesame#sesame@127.0.0.1:{port}"),
        ("DATABASE_URL", "postgress://me:sesame@127.0.0.1:{port}/batak"),
        ("EMAIL_URL", "smtp://me:sesame@127.0.0.1:port"),
        ("REDIS_URL", "redis://me:sesame/sesame@127.0.0.1:{port}"),
        ("REDIS_URL", "redis://:sesame@127.0.0.1:port"),
        ("BATAK_URL", "https://me:sesame@batak.example"),
    ],
)
def test_a_bad_url_is_named_without_its_password(tmp_path, name, url):
    run = batak("check", data_dir=tmp_path, **{name: url.format(port=free_port())})
    assert run.returncode == 1
    assert run.stderr.startswith(f"batak: {name}")
    assert "sesame" not in run.stdout + run.stderr


@pytest.mark.slow
@pytest.mark.parametrize("command", ["serve", "showmigrations"])
def test_an_unreachable_database_is_reported_without_its_password(tmp_path, command):
    port = free_port()
    run = batak(command, data_dir=tmp_path, DATABASE_URL=f"postgres://me:sesame@127.0.0.1:{port}/b")
    assert run.returncode == 1
    assert str(port) in run.stderr
    assert "sesame" not in run.stdout + run.stderr


def test_an_error_that_ends_a_command_is_redacted_too(tmp_path):
    run = batak("shell", "-c", "raise KeyError('H' + 'A')", data_dir=tmp_path)
    assert run.stderr.endswith("KeyError: '[hidden]'\n")
