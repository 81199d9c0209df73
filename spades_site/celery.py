"""The Celery app, for both sizes."""

import os
from typing import Any

from celery import Celery
from celery.signals import task_postrun, worker_init
from django.conf import settings
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spades_site.settings")


def make_app() -> Celery:
    made = Celery("spadework", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


@worker_init.connect
def leave_unfinished_tasks_to_the_sweep(**_: Any) -> None:
    """A worker that loses Redis would try to hand back the tasks that it holds, and die of it."""
    if settings.REDIS_URL:
        from kombu.transport.redis import QoS

        QoS.restore_at_shutdown = False


@task_postrun.connect
def _give_back_the_connection(**_: Any) -> None:
    """As after a request, so that the next task never starts on a dead one."""
    if settings.DATABASE_URL:
        close_old_connections()


app = make_app()
app.set_default()
