from contextlib import ExitStack
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread
from types import SimpleNamespace
from urllib.error import HTTPError

import pytest

from tables.rules.record import read_record, replay
from tests.harness.client import Visitor
from tests.harness.monitor import ask, read_metrics
from tests.harness.server import Server
from tests.harness.services import PostgreSQL, Redis

pytestmark = pytest.mark.slow


@pytest.fixture
def site(nginx):
    with PostgreSQL(durable=False) as database, Redis() as redis:
        settings = {
            "BATAK_URL": nginx.url,
            "BATAK_TRUSTED_PROXIES": "127.0.0.1",
            "BATAK_METRICS_TOKEN": "for-prometheus",
            "BATAK_PAUSE_SCALE": 0,
            "DATABASE_URL": database.url,
            "REDIS_URL": redis.url,
            "SECRET_KEY": "one key for both workers, long enough for Django's own check",
        }
        with Server(settings) as first, Server(settings) as second, nginx.serving(first, second):
            yield nginx, (first, second)


def test_a_match_is_played_over_tls_through_both_workers_and_outlives_one(site):
    nginx, workers = site
    plain = ask(SimpleNamespace(port=nginx.plain_port), "/rules/?a=1")
    assert (plain.status, plain.headers["Location"]) == (301, f"{nginx.url}/rules/?a=1")

    player = nginx.visitor()
    player._opener.addheaders.append(("X-Forwarded-Proto", "http"))  # nginx must replace it.
    player.sign_up("Selin")
    assert all(cookie.secure for cookie in player.cookies if cookie.name != "messages")
    assert '"status": "ok"' in player.get("/healthz")
    with pytest.raises(HTTPError, match="404"):
        player.get("/metrics")

    tls = nginx.tls
    code = player.open_table(deals=1)
    page, watcher = player.connect(code, ssl=tls), Visitor(nginx.url).connect(code, ssl=tls)
    assert [read_metrics(worker)["batak_sockets"] for worker in workers] == [1, 1]
    page.send("start")
    page.play_until(lambda page: page.phase == "play" and page.legal)
    watcher.wait_for(lambda watcher: watcher.version >= page.version)

    hand = page.hand
    max(workers, key=lambda worker: read_metrics(worker)["batak_move_seconds_count"]).kill()
    page = player.connect(code, ssl=tls)
    assert page.hand == hand
    page.play_until()
    watcher.wait_for(lambda watcher: watcher.phase == "over")
    assert list(replay(read_record(player.record(code))).totals) == page.totals == watcher.totals
    page.close()
    watcher.close()
    assert "WARNING batak_site.server.proxies" not in "".join(worker.log for worker in workers)

    for worker in workers:
        worker.kill()
    for path in ("/accounts/password/reset/key/1-opensesame/", "/rules/"):
        with pytest.raises(HTTPError, match="502"):
            player.get(path)
    assert "/rules/" in nginx.log
    assert "opensesame" not in nginx.log


def test_a_static_file_is_found_on_whichever_worker_has_it(nginx, tmp_path):
    workers = []
    with ExitStack() as running:
        for release in ("old", "new"):
            (tmp_path / release / "static").mkdir(parents=True)
            (tmp_path / release / "static" / f"{release}.css").write_text(release)
            files = partial(SimpleHTTPRequestHandler, directory=tmp_path / release)
            worker = running.enter_context(HTTPServer(("127.0.0.1", 0), files))
            Thread(target=worker.serve_forever).start()
            running.callback(worker.shutdown)
            workers.append(SimpleNamespace(port=worker.server_port))
        running.enter_context(nginx.serving(*workers))
        asked = ["old", "old", "new", "new"] * 2
        assert [Visitor(nginx.url).get(f"/static/{each}.css") for each in asked] == asked
