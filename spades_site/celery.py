"""The Celery app, for both sizes."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spades_site.settings")


def make_app() -> Celery:
    made = Celery("spadework", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


app = make_app()
app.set_default()
