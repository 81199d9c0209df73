"""The Celery app, for both sizes."""

import os
from typing import Any

from celery import Celery, Task
from celery.signals import task_postrun
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spades_site.settings")


def make_app() -> Celery:
    made = Celery("spadework", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


@task_postrun.connect
def _give_back_the_connection(sender: "Task[Any, Any]", **_: Any) -> None:
    """As after a request, so that the next task never starts on a dead one."""
    if not sender.request.is_eager:
        close_old_connections()


app = make_app()
app.set_default()
