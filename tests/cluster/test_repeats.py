from copy import copy

import pytest
from redis import Redis

from tests.cluster.workers import started_together
from tests.server.requests.wire import Tab, reply_on


@pytest.mark.slow
def test_a_double_tap_that_reaches_two_workers_signs_up_once(postgresql, redis):
    shared = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
    with started_together(shared, shared) as (one, other):
        here = Tab(one)
        form = here.sign_up_form("Lale")
        there = copy(here)
        there.server = other
        path = "/accounts/signup/"
        with here.tap(path, form) as first, there.tap(path, form) as second:
            replies = [reply_on(first), reply_on(second)]
        with Redis.from_url(redis.url) as store:
            kept = b"".join(store.get(key) or b"" for key in store.keys("*:forms:*"))

        assert [reply.getheader("Location") for reply in replies] == ["/", "/"]
        assert replies[0].getheader("Set-Cookie") == replies[1].getheader("Set-Cookie")
        there.taken(replies[1])
        assert "data-account><bdi>Lale<" in there.get("/").text
        assert b"Location" in kept
        assert b"thirteen" not in kept
