"""Tells the event loop, here and in other processes, that a topic has reached a new version.

A message holds no content, so nothing secret passes through Redis and a repeat does no harm.
Delivery is not promised: listeners also check the database every few seconds.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

import redis
import redis.asyncio
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

CHANNEL = "spadework.live"
RETRY_SECONDS = 1.0
PING_SECONDS = 10

Listener = Callable[[int], None]


class Hub:
    def __init__(self, redis_url: str | None = None) -> None:
        self._redis_url = redis_url
        self._listeners: dict[str, set[Listener]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._relay: asyncio.Task[None] | None = None
        self._redis_rests_until = 0.0
        self._redis = None
        if redis_url:
            self._redis = redis.Redis.from_url(
                redis_url, socket_connect_timeout=1, socket_timeout=1, retry=Retry(NoBackoff(), 1)
            )

    def publish(self, topic: str, version: int) -> None:
        """From any thread. It never raises, and a dead Redis is tried only now and then."""
        if self._loop and topic in self._listeners:
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._deliver, topic, version)
        if self._redis and time.monotonic() >= self._redis_rests_until:
            try:
                self._redis.publish(CHANNEL, f"{version} {topic}")
            except redis.RedisError as error:
                self._redis_rests_until = time.monotonic() + RETRY_SECONDS
                logger.warning("Could not publish to Redis: %s", error)

    def subscribe(self, topic: str, listener: Listener) -> None:
        """On the event loop, where the listener will be called too."""
        self._loop = asyncio.get_running_loop()
        self._listeners.setdefault(topic, set()).add(listener)
        if self._redis_url and (self._relay is None or self._relay.done()):
            self._relay = asyncio.create_task(self._relay_for_ever(self._redis_url))

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].remove(listener)
        if not self._listeners[topic]:
            del self._listeners[topic]

    def _deliver(self, topic: str, version: int) -> None:
        for listener in tuple(self._listeners.get(topic, ())):
            listener(version)

    async def _relay_for_ever(self, url: str) -> None:
        while True:
            try:
                await self._relay_from(url)
            except (redis.RedisError, OSError) as error:
                logger.warning("Lost the subscription to Redis: %s", error)
            await asyncio.sleep(RETRY_SECONDS)

    async def _relay_from(self, url: str) -> None:
        client = redis.asyncio.Redis.from_url(
            url, socket_connect_timeout=2, health_check_interval=PING_SECONDS, decode_responses=True
        )
        async with client, client.pubsub(ignore_subscribe_messages=True) as subscription:
            await subscription.subscribe(CHANNEL)
            while True:
                # A blocking read would time out on a quiet channel, and never send the ping.
                if message := await subscription.get_message(timeout=RETRY_SECONDS):
                    version, _, topic = message["data"].partition(" ")
                    if version.isdecimal():
                        self._deliver(topic, int(version))
