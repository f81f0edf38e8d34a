"""The steps under "Upgrading" in docs/operating.md, from the first release, in mid-deal."""

import json
from contextlib import ExitStack
from functools import partial
from urllib.error import HTTPError

import pytest

from tests.browser.driver import Player
from tests.cluster.workers import SECRET_KEY, at
from tests.deploy.upgrades import Match, check_out_release, run
from tests.harness.client import Visitor
from tests.harness.server import BATAK, Server
from tests.harness.services import PostgreSQL, Redis

pytestmark = pytest.mark.slow

# No clock runs out, so that a match waits for the test.
PACE = {"BATAK_PAUSE_SCALE": 0, "BATAK_CLOCK_SCALE": 1000}
SERVE = ["serve", "--port", "{port}"]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return check_out_release(tmp_path_factory.mktemp("release"))


def start_matches(server):
    """Rated, against bots, and among friends of whom one has an account."""
    account = Visitor(server.url).sign_up("Selin")
    alone, *friends = (Visitor(server.url) for _ in range(3))
    code = account.open_table(deals=1)
    matches = [
        Match(account.play_rated_bots(), account).connect(server),
        Match(alone.play_bots(), alone).connect(server),
        Match(code, account, *(friend.sit(code) for friend in friends)).connect(server),
    ]
    matches[-1].pages[0].send("start")
    return [match.play(cards=2) for match in matches]


def restart(server, batak):
    server.stop()
    server._command = [*batak, *SERVE]
    assert json.loads(Visitor(server.start().url).get("/healthz"))["database"] == "ok"


def finish(matches, server):
    for match in matches:
        match.finish(server)
    account = json.loads(at(server, matches[0].people[0]).get("/accounts/data.json"))
    assert (account["name"], [each["matches"] for each in account["ratings"]]) == ("Selin", [1])


def test_sqlite_is_upgraded_under_an_open_page_and_can_go_back(released, new_page, tmp_path):
    with Server({**PACE, "DATABASE_URL": ""}, command=[*released, *SERVE], fresh=True) as server:
        matches = start_matches(server)
        player = Player(new_page(), server.url).open_table("ihaleli").start()
        player.reach_first_card()
        hand = player.hand()
        run(server, *released, "backup", tmp_path / "before.db")
        at_backup = [match.pages for match in matches]
        run(server, *BATAK, "migrate")
        for match in matches:
            match.connect(server).play(cards=1)

        with player.page.expect_event("load", timeout=120_000):
            restart(server, BATAK)
        assert player.page.locator("#speaker").count(), "The first release has no speaker."
        assert player.hand() == hand
        frames = []
        player.page.on("websocket", lambda s: s.on("framereceived", lambda f: frames.append(f)))
        player.visit(player.page.url).play_until()
        assert frames
        assert not any("refresh" in frame for frame in frames), "Today's page is reloaded too."
        assert player.download_record()[1]["valid"]
        player.page.close()
        finish([match.connect(server) for match in matches], server)

        server.stop()
        replaced = server.data_dir.rename(tmp_path / "replaced")
        server.data_dir.mkdir()
        (tmp_path / "before.db").rename(server.data_dir / "batak.db")
        (replaced / "secret_key").rename(server.data_dir / "secret_key")
        restart(server, released)
        for match, pages in zip(matches, at_backup, strict=True):
            assert Match(match.code, *match.people).connect(server).pages[0].hand == pages[0].hand


def test_two_processes_are_upgraded_one_at_a_time(released):
    with ExitStack() as running:
        database = running.enter_context(PostgreSQL(durable=False))
        redis = running.enter_context(Redis())
        settings = {"DATABASE_URL": database.url, "REDIS_URL": redis.url, "SECRET_KEY": SECRET_KEY}
        start = partial(Server, PACE | settings, command=[*released, *SERVE], fresh=True)
        first, second = running.enter_context(start()), start()
        second.data_dir = first.data_dir  # As on one host.
        running.enter_context(second)
        matches = start_matches(first)

        run(first, *BATAK, "migrate")
        restart(first, BATAK)
        for servers in ([second], [second, first], [first, second]):
            for match in matches:
                match.connect(*servers).play(cards=2)
        # The old process still writes rows that the new one can use.
        newcomer = Visitor(second.url).sign_up("Deniz")
        matches.append(Match(newcomer.open_table(deals=1), newcomer).connect(second))
        matches[-1].pages[0].send("start")
        matches[-1].play(cards=1)
        unreadable = {"/play/": "gommeli", "/daily/": "classic"}
        for path, variant in unreadable.items():
            with pytest.raises(HTTPError, match="429"):
                at(first, newcomer).post(path, variant=variant)

        restart(second, BATAK)
        for path, variant in unreadable.items():
            assert at(first, newcomer).post(path, variant=variant).startswith("/t/")
        finish([match.connect(first, second) for match in matches], first)
