"""The embedded size's background: real Celery workers and the sweep, as threads."""

import threading
import time

from celery.worker import WorkController
from django.db import close_old_connections, connection

from spades_site.celery import make_app
from spades_site.tasks import sweep
from tournaments.hall import network
from tournaments.players.site_address import note_served_at

# More threads for games of bots would only take the interpreter from people.
THREADS = {"bots": 3, "bot_games": 1, "default": 2, "mail": 1}


def start_background() -> None:
    if network.listening:
        _note_address(*network.listening)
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


def _note_address(host: str, port: int) -> None:
    """Links in mail lead here, unless the site's owner has given a public address."""
    own = "[::1]" if ":" in host else "127.0.0.1"
    origins = network.reach_on(host, port).origins
    note_served_at(origins[0] if origins else f"http://{own}:{port}")
    connection.close()


def _sweep_for_ever() -> None:
    while True:
        sweep()
        close_old_connections()
        time.sleep(1)
