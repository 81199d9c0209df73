"""The scaled size's cache: Redis, or while that is away, this process's own memory.

Limits on guessing and on pace then still hold, though each process counts alone.
"""

import logging
import time
from collections.abc import Callable
from typing import Any

import redis
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

logger = logging.getLogger(__name__)

# One page uses the cache several times, and should not wait for a silent server at each.
REST_SECONDS = 2.0
# What processes tell each other of their health would be false from memory, so it still raises.
ONLY_IN_REDIS = "vitals:"

_memory = LocMemCache("while-redis-is-away", {"OPTIONS": {"MAX_ENTRIES": 20_000}})
# By address, since Django makes a cache object for each request.
_rests_until: dict[str, float] = {}


def _or_from_memory(name: str) -> Callable[..., Any]:
    def method(self: "Cache", key: Any, *args: Any, **kwargs: Any) -> Any:
        in_redis = getattr(RedisCache, name)
        keys = [key] if isinstance(key, str) else key
        if any(each.startswith(ONLY_IN_REDIS) for each in keys):
            return in_redis(self, key, *args, **kwargs)
        if time.monotonic() >= _rests_until.get(self.address, 0):
            try:
                answer = in_redis(self, key, *args, **kwargs)
            except redis.RedisError as error:
                if self.address not in _rests_until:
                    logger.warning("Caching in memory until Redis is back: %s", error)
                _rests_until[self.address] = time.monotonic() + REST_SECONDS
            else:
                if _rests_until.pop(self.address, None):
                    _memory.clear()
                return answer
        return getattr(_memory, name)(key, *args, **kwargs)

    return method


class Cache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.address = server

    add = _or_from_memory("add")
    get = _or_from_memory("get")
    set = _or_from_memory("set")
    touch = _or_from_memory("touch")
    delete = _or_from_memory("delete")
    has_key = _or_from_memory("has_key")
    incr = _or_from_memory("incr")
    get_many = _or_from_memory("get_many")
    set_many = _or_from_memory("set_many")
    delete_many = _or_from_memory("delete_many")
