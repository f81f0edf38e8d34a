"""Set-ups that cannot work say so."""

import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import pytest

from tests.cluster.workers import started_together, wait_for_log
from tests.commands.test_commands import assert_refused_in_one_line, batak
from tests.harness.client import Visitor
from tests.harness.server import free_port

pytestmark = pytest.mark.slow

NO_REDIS = "REDIS_URL is not set on both"

# A server with the badge of a release from before house rules.
_OLDER = """
from batak_site.cli import main
from batak_site.database import peers
peers._READS_HOUSE_RULES = ""
main()
"""
OLDER = [sys.executable, "-c", _OLDER, "serve", "--port", "{port}"]


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    if request.param == "sqlite":
        return {"DATABASE_URL": f"sqlite:///{tmp_path}/shared.db"}
    return {"DATABASE_URL": request.getfixturevalue("postgresql").new_database()}


def test_a_second_process_is_warned_without_redis_and_refused_with_another_key(database, tmp_path):
    with started_together(database) as (first,):
        with started_together(database) as (second,):
            wait_for_log(second, NO_REDIS)
        run = batak("serve", "--port", "0", data_dir=tmp_path / "third", **database)
        assert_refused_in_one_line(run, "different SECRET_KEY")

        first.kill()
        first.env["SECRET_KEY"] = "a new key, now that nobody else is serving"
        first.start()
        guest = Visitor(first.url)
        guest.connect(guest.play_bots()).play_until(lambda page: page.legal).close()
        assert NO_REDIS not in first.log


def test_no_table_opens_that_an_older_process_would_misplay_until_it_has_gone(database):
    newer_tables = [
        ("/play/", {"variant": "gommeli"}),
        ("/new/", {"variant": "ihaleli", "min_bid": 4}),
        ("/new/", {"variant": "ihaleli", "target": 51}),
        ("/new/", {"variant": "classic", "clock": 40}),
        ("/quick/", {"variant": "esli"}),
    ]
    with started_together(database) as (server,):
        guest = Visitor(server.url)
        with started_together(database, command=OLDER):
            assert guest.open_table("ihaleli", deals=3, relaxed="true")
            for path, fields in newer_tables:
                with pytest.raises(HTTPError) as refused:
                    guest.post(path, **fields)
                with refused.value as reply:
                    assert b"The site is being updated" in reply.read()
        for path, fields in newer_tables:
            assert guest.post(path, **fields).startswith(("/t/", "/quick/"))


def test_migrate_commands_from_different_data_folders_take_turns(database, tmp_path):
    with ThreadPoolExecutor(3) as threads:
        runs = list(
            threads.map(lambda n: batak("migrate", data_dir=tmp_path / n, **database), "abc")
        )
    assert [run.stderr for run in runs] == [""] * 3
    assert sum("No migrations to apply" in run.stdout for run in runs) == 2


def test_an_unreachable_database_is_refused_with_the_cause(tmp_path):
    url = f"postgres://batak:hunter2@127.0.0.1:{free_port()}/batak"
    run = batak(data_dir=tmp_path, DATABASE_URL=url)
    assert_refused_in_one_line(run, "Connection refused")
    assert "hunter2" not in run.stderr


def test_an_unreachable_redis_is_warned_about_and_the_site_is_served():
    with started_together({"REDIS_URL": f"redis://:hunter2@127.0.0.1:{free_port()}"}) as (server,):
        Visitor(server.url).sign_up("Ali")
        wait_for_log(server, "Cannot use the Redis of REDIS_URL")
        assert "hunter2" not in server.log


def test_two_sites_on_one_redis_share_neither_talk_nor_limits(postgresql, redis):
    sites = [{"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url} for _ in range(2)]
    with started_together(*sites) as servers:
        # Each is the first player, at the first table, of their site.
        visitors = [Visitor(server.url) for server in servers]
        here, there = (visitor.connect(visitor.open_table()) for visitor in visitors)
        for _ in range(4):
            here.send("say", phrase="tea")
        assert here.refusal() == "TOO_FAST"
        there.send("say", phrase="good_luck")
        there.wait_for(lambda page: "Good luck" in page.frames[-1], timeout=20)
        assert "☕" not in "".join(there.frames)
