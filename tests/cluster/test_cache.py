import time

import pytest
from django.conf import settings
from django.core.cache import cache
from redis import Redis as Client

from accounts.rates import Rate
from batak_site.server.cache import SharedCache
from tests.harness.services import Redis

ONCE = Rate("test", most=1, seconds=60)


def shared_cache(redis):
    return SharedCache(redis.url, settings.CACHES["default"])


def test_a_busy_minute_does_not_push_a_count_out_of_memory():
    assert ONCE.allows("first")
    for other in range(2000):
        ONCE.allows(other)
    assert not ONCE.allows("first")
    assert cache.get("rate:test:first") == 2


def test_a_count_keeps_its_expiry_and_a_missing_one_is_not_made(redis):
    shared, client = shared_cache(redis), Client.from_url(redis.url)
    shared.add("count", 1, 60)
    assert shared.incr("count") == 2
    assert 0 < client.ttl(shared.make_key("count")) <= 60
    with pytest.raises(ValueError, match="not found"):
        shared.incr("missing")
    assert not client.exists(shared.make_key("missing"))


def test_the_backends_of_many_requests_share_a_connection(redis):
    client = Client.from_url(redis.url)
    before = client.info()["total_connections_received"]
    for _ in range(20):
        shared_cache(redis).get("anything")
    assert client.info()["total_connections_received"] - before < 5


@pytest.mark.parametrize(("fail", "recover"), [("kill", "start"), ("freeze", "thaw")])
def test_counting_goes_on_in_memory_until_redis_is_back(fail, recover, caplog):
    with Redis() as redis:
        shared = shared_cache(redis)
        shared.set("warm", 1)
        getattr(redis, fail)()
        assert shared.add("count", 1)
        assert [shared_cache(redis).incr("count") for _ in range(3)] == [2, 3, 4]
        assert caplog.text.count("in this process alone") == 1

        getattr(redis, recover)()
        deadline = time.monotonic() + 30
        while not Client.from_url(redis.url).exists(shared.make_key("back")):
            assert time.monotonic() < deadline
            shared.set("back", 1)
            time.sleep(0.05)
