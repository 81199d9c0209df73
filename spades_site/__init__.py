"""The site as a program: settings, URLs, ASGI, Celery, the command and the sweep."""

# Loading the Celery app with the package makes it the one that every shared task is sent through.
from spades_site.celery import app as celery_app

__all__ = ["celery_app"]
