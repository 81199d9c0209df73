"""The workers' side of the site's status."""

import time
from contextlib import suppress
from typing import Any

from celery import shared_task
from celery.signals import task_postrun
from redis import RedisError

from tournaments.desk.status import vitals

_noted_at: dict[str, float] = {}


@shared_task(name=vitals.PROBE)
def probe(queue: str, sent_at: float) -> None:
    vitals.answer_probe(queue, sent_at)


@task_postrun.connect
def _note_work_done(task: Any, **signal: Any) -> None:
    queue = (task.request.delivery_info or {}).get("routing_key")
    if queue in vitals.QUEUES and abs(time.time() - _noted_at.get(queue, 0)) >= 1:
        _noted_at[queue] = time.time()
        with suppress(RedisError):
            vitals.note_work_done(queue)
