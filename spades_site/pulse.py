"""A web process's watch on the site: it counts its sockets, probes the queues and logs changes."""

import logging
import threading
import time
from collections.abc import Awaitable, Callable
from typing import Any

from django.db import close_old_connections

from tournaments.desk.status import vitals

logger = logging.getLogger(__name__)


class Pulse:
    """Wraps the ASGI application."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self._application = application
        self._sockets = 0
        self._stopped: set[str] = set()
        self._failing = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        is_socket = scope["type"] == "websocket"
        self._sockets += is_socket
        try:
            await self._application(scope, receive, send)
        finally:
            self._sockets -= is_socket

    def start(self) -> None:
        vitals.begin_watching()
        threading.Thread(target=self._beat_for_ever, name="pulse", daemon=True).start()

    def beat(self) -> None:
        vitals.note_sockets(self._sockets)
        vitals.send_probes()
        stopped = {part.name for part in vitals.parts() if not part.is_alive}
        for name in sorted(stopped - self._stopped):
            logger.error("Not running: %s has been silent for %d s", name, vitals.PATIENCE[name])
        for name in sorted(self._stopped - stopped):
            logger.info("Running again: %s", name)
        self._stopped = stopped

    def _beat_for_ever(self) -> None:
        while True:
            try:
                self.beat()
                self._failing = False
            except Exception as error:
                if not self._failing:
                    logger.warning("Cannot check on the workers: %s", error)
                self._failing = True
            close_old_connections()
            time.sleep(vitals.PULSE_SECONDS)
