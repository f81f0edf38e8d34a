"""The cache that processes share: Redis, or this process's memory while Redis does not answer."""

import logging
import time
from functools import cache
from threading import Lock, Thread
from typing import Any

from django.conf import settings
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

logger = logging.getLogger(__name__)

TIMEOUT = 0.3
RETRY_EVERY = 1

# Django asks first and adds after. A count that expired in between would come back with no expiry.
_ADD_IF_PRESENT = """
if redis.call('exists', KEYS[1]) == 1 then return redis.call('incrby', KEYS[1], ARGV[1]) end
"""


class _Client(RedisCacheClient):
    def __init__(self, url: str) -> None:
        super().__init__([url], socket_timeout=TIMEOUT, socket_connect_timeout=TIMEOUT)
        self._redis = super().get_client(write=True)
        self.down = Lock()

    def get_client(self, key: Any = None, *, write: bool = False) -> Any:
        return self._redis

    def incr(self, key: Any, delta: int) -> Any:
        count = self.get_client().eval(_ADD_IF_PRESENT, 1, key, delta)
        if count is None:
            raise ValueError(f"Key {key!r} not found.")
        return count

    def note_failure(self, error: RedisError) -> None:
        if self.down.acquire(blocking=False):
            logger.warning("Rate limits count in this process alone until Redis answers: %s", error)
            Thread(target=self._wait_for_redis, name="cache-retry", daemon=True).start()

    def _wait_for_redis(self) -> None:
        """In a thread of its own, so that no page waits for a second timeout."""
        while True:
            time.sleep(RETRY_EVERY)
            try:
                # A write, because a full or read-only Redis still answers a ping.
                self.get_client().set("batak:probe", 1, ex=1)
            except RedisError:
                continue
            logger.warning("Rate limits are shared again.")
            self.down.release()
            return


# Under ASGI Django makes a backend for each request, and each would open its own connection.
_client_for = cache(_Client)


class SharedCache(BaseCache):
    """OPTIONS are those of the memory that stands in."""

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._client = _client_for(url)
        self._redis: Any = RedisCache(url, params)
        self._redis._cache = self._client
        self._memory = LocMemCache(params.get("NAME", url), params)

    def _call(self, method: str, *arguments: Any) -> Any:
        if not self._client.down.locked():
            try:
                return getattr(self._redis, method)(*arguments)
            except RedisError as error:
                self._client.note_failure(error)
        return getattr(self._memory, method)(*arguments)

    def add(self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: Any = None) -> Any:
        return self._call("add", key, value, timeout, version)

    def get(self, key: Any, default: Any = None, version: Any = None) -> Any:
        return self._call("get", key, default, version)

    def set(self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: Any = None) -> Any:
        return self._call("set", key, value, timeout, version)

    def touch(self, key: Any, timeout: Any = DEFAULT_TIMEOUT, version: Any = None) -> Any:
        return self._call("touch", key, timeout, version)

    def incr(self, key: Any, delta: int = 1, version: Any = None) -> Any:
        return self._call("incr", key, delta, version)

    def delete(self, key: Any, version: Any = None) -> Any:
        return self._call("delete", key, version)


def separate_cache(name: str, most_entries: int) -> BaseCache:
    """Shared like the site's own, but in memory it cannot push out the counts of rate limits."""
    params = {
        "NAME": name,
        "KEY_PREFIX": f"{settings.CACHES['default']['KEY_PREFIX']}:{name}",
        "OPTIONS": {"MAX_ENTRIES": most_entries},
    }
    url = settings.REDIS_URL
    return SharedCache(url, params) if url else LocMemCache(name, params)
