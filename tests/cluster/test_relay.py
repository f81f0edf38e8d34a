import asyncio
from types import SimpleNamespace

import pytest
from redis import Redis as Client

from tables.runtime import relay
from tables.runtime.tasks import serve_on_this_loop
from tables.store.events import publish
from tests.harness.services import Redis


@pytest.fixture
def own_redis(settings, monkeypatch):
    monkeypatch.setattr(relay, "SPEAK_EVERY", 0.05)
    monkeypatch.setattr(relay, "RETRY_EVERY", 0.05)
    with Redis() as running:
        host = {"address": running.url, "socket_timeout": 0.5}
        backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
        settings.CHANNEL_LAYERS = {"default": {"BACKEND": backend, "CONFIG": {"hosts": [host]}}}
        yield running
    relay.table_changed.disconnect(relay._tell_of_table)
    relay.event_published.disconnect(relay._tell_of_event)
    relay._link, relay._failing = None, False


async def until(condition):
    for _ in range(3000):
        if condition():
            return
        await asyncio.sleep(0.01)
    pytest.fail("It never happened.")


def test_news_does_not_pile_up_and_outages_leave_nothing_behind(own_redis):
    async def run():
        serve_on_this_loop()
        relaying = asyncio.create_task(relay.relay_for_ever())
        await until(relay.is_answering)
        tasks = len(asyncio.all_tasks())

        own_redis.freeze()
        link = relay._link
        for version in range(3 * relay.MOST_EVENTS):
            relay._tell_of_table(SimpleNamespace(id=1, version=version))
            publish("unheard_of")
        await asyncio.sleep(0)
        assert len(link.versions) <= 1
        assert len(link.events) <= relay.MOST_EVENTS
        await until(lambda: not relay.is_answering())
        own_redis.thaw()
        await until(relay.is_answering)

        own_redis.kill()
        await until(lambda: not relay.is_answering())
        own_redis.start()
        await until(relay.is_answering)
        await until(lambda: len(asyncio.all_tasks()) == tasks)
        assert len(Client.from_url(own_redis.url).client_list("pubsub")) == 1
        relaying.cancel()
        await relay._link.close()

    asyncio.run(run())
