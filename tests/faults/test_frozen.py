"""A worker that hangs in a transaction holds its locks, unlike one that dies."""

import time
from contextlib import closing

import psycopg
import pytest

from tests.faults.checks import LONGEST_WAIT
from tests.faults.crowd import wait_until
from tests.faults.history import query
from tests.faults.workers import Site
from tests.harness.client import Visitor
from tests.harness.services import Redis

WAITING_FOR_A_LOCK = "SELECT pid FROM pg_stat_activity WHERE wait_event = 'relation'"
# Without waiting, so that it shows whether anyone holds the row.
FREE_ROW = "SELECT stage FROM tables_table WHERE code = %s FOR UPDATE SKIP LOCKED"


@pytest.mark.slow
def test_a_worker_that_freezes_as_it_ends_a_match_soon_lets_go_and_later_goes_on(migrated):
    postgresql, template = migrated
    url = postgresql.new_database(copy_of=template)
    with Redis() as redis, Site(postgresql, redis, url, env={"BATAK_CLOCK_SCALE": 10}) as site:
        worker, visitor = site.workers[0], Visitor(site.workers[0].url)
        site.workers[1].stop()
        code = visitor.post("/play/", variant="classic", deals=1).split("/")[2]
        with closing(visitor.connect(code)) as page:
            page.play_until(lambda page: len(page.hand) == 1 and page.legal)
            with psycopg.connect(url) as database:
                database.execute("LOCK TABLE tables_playeddeal")
                page.move()
                wait_until(lambda: query(url, WAITING_FOR_A_LOCK), "the deal's last write")
                worker.freeze()
            # PostgreSQL's own timer ends the wait, so a busy machine adds little to it.
            time.sleep(2 * LONGEST_WAIT)
            assert query(url, FREE_ROW, code) == [("playing",)]
            worker.thaw()
            page.play_until()
        assert "Traceback" not in worker.log
