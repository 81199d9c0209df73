"""The embedded size's background: real Celery workers and the sweep, as threads."""

import threading
import time

from celery.worker import WorkController
from django.db import close_old_connections

from spades_site.celery import make_app
from spades_site.tasks import sweep

# More threads for games of bots would only take the interpreter from people.
THREADS = {"bots": 3, "bot_games": 1, "default": 2, "mail": 1}


def start_background() -> None:
    for queue, threads in THREADS.items():
        _start_worker(queue, threads)
    threading.Thread(target=_sweep_for_ever, name="sweep", daemon=True).start()


def _start_worker(queue: str, threads: int) -> None:
    # The choice of queues belongs to a Celery app, so each worker needs its own.
    worker = WorkController(
        app=make_app(),
        hostname=f"{queue}@embedded",
        queues=[queue],
        pool_cls="threads",
        concurrency=threads,
        # With a limit, this broker's loop stalls for two seconds each time the limit is reached.
        prefetch_multiplier=0,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    threading.Thread(target=worker.start, name=f"worker-{queue}", daemon=True).start()


def _sweep_for_ever() -> None:
    while True:
        sweep()
        close_old_connections()
        time.sleep(1)
