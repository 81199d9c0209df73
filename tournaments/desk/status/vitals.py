"""What each process tells the others of itself, through the cache.

Every few seconds a web process sends a probe down each queue, and how long that waits is the
queue's delay. A queue that finishes any task has a worker, however long its backlog.
"""

import os
import socket
import time
from dataclasses import dataclass

from celery import signature
from django.core.cache import cache

from gameplay.games.models import Heartbeat

PROBE = "site.probe"
PULSE_SECONDS = 5
# An unanswered probe may have died with its worker.
PROBE_AGAIN_SECONDS = 15
SWEEP = "sweep"
# The seconds of silence after which each is taken for dead. One batch of mail can take minutes.
PATIENCE = {"default": 30, "bots": 30, "bot_games": 60, "mail": 300, SWEEP: 30}
QUEUES = [name for name in PATIENCE if name != SWEEP]

_SINCE = "vitals:since"
_WEB_SLOTS = [f"vitals:web:{slot}" for slot in range(64)]


@dataclass(frozen=True)
class Part:
    """A queue, or the sweep. Times are in seconds, and None until they are first measured."""

    name: str
    is_alive: bool
    silent_for: float | None
    delay: float | None = None


@dataclass(frozen=True)
class WebProcess:
    name: str
    sockets: int


def begin_watching() -> None:
    """Silence counts from now, since workers may start after the web process."""
    cache.set(_SINCE, time.time(), None)


def send_probes() -> None:
    for queue in QUEUES:
        if cache.add(f"vitals:probing:{queue}", True, PROBE_AGAIN_SECONDS):
            now = time.time()
            cache.add(f"vitals:unanswered:{queue}", now, None)
            signature(PROBE, args=(queue, now), queue=queue).apply_async()


def answer_probe(queue: str, sent_at: float) -> None:
    cache.set(f"vitals:delay:{queue}", max(0.0, time.time() - sent_at), None)
    cache.delete_many([f"vitals:probing:{queue}", f"vitals:unanswered:{queue}"])
    note_work_done(queue)


def note_work_done(queue: str) -> None:
    cache.set(f"vitals:worked:{queue}", time.time(), None)


def parts() -> list[Part]:
    now = time.time()
    since = cache.get_or_set(_SINCE, now, None) or now
    kinds = ("worked", "delay", "unanswered")
    known = cache.get_many([f"vitals:{kind}:{queue}" for kind in kinds for queue in QUEUES])

    def part(name: str, last: float | None, delay: float | None = None) -> Part:
        is_alive = now - max(last or since, since) <= PATIENCE[name]
        return Part(name, is_alive, None if last is None else max(0.0, now - last), delay)

    found = []
    for queue in QUEUES:
        worked, delay, unanswered = (known.get(f"vitals:{kind}:{queue}") for kind in kinds)
        if unanswered is not None:
            delay = max(delay or 0.0, now - unanswered)
        found.append(part(queue, worked, delay))
    swept = Heartbeat.objects.values_list("at", flat=True).first()
    return [*found, part(SWEEP, swept.timestamp() if swept else None)]


def note_sockets(count: int) -> None:
    """Each process keeps a numbered key alive, since a cache cannot list its keys."""
    me, lasts = WebProcess(f"{socket.gethostname()}:{os.getpid()}", count), 3 * PULSE_SECONDS
    taken = cache.get_many(_WEB_SLOTS)
    if mine := [slot for slot, process in taken.items() if process.name == me.name]:
        cache.set(mine[0], me, lasts)
        return
    for slot in _WEB_SLOTS:
        if slot not in taken and cache.add(slot, me, lasts):
            return


def web_processes() -> list[WebProcess]:
    return list(cache.get_many(_WEB_SLOTS).values())
