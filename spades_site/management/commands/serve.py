import contextlib
import os
import sys
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand
from django.core.management.color import supports_color
from django.db import connection
from django.urls import reverse

from spades_site import startup
from spades_site.demo import demo_links
from spades_site.pulse import Pulse
from spades_site.room_notice import room_notice
from tournaments.hall import network
from tournaments.players.accounts import setup_token


class Command(BaseCommand):
    help = "Migrate, then run the site. The embedded size also runs its worker and clock."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="address to listen on; 0.0.0.0 lets phones in"
        )
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free port")
        parser.add_argument("--demo", action="store_true", help="add a club with events under way")

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        embedded = not settings.REDIS_URL
        listener = startup.listen(host, port)
        with startup.lock_data_folder() if embedded else contextlib.nullcontext():
            startup.migrate()
            if not embedded:
                startup.require_redis()
            bound, port = listener.getsockname()[:2]
            network.note_listening(bound, port)
            self._announce(_address(host, port), network.reach_on(bound, port), demo)
            connection.close()

            from spades_site.asgi import application
            from spades_site.embedded import start_background

            if embedded:
                start_background()
            watched = Pulse(application)
            watched.start()
            config = uvicorn.Config(
                watched,
                lifespan="off",
                log_config=None,
                access_log=False,
                server_header=False,
                ws_per_message_deflate=False,
                ws_max_size=64 * 1024,
                timeout_graceful_shutdown=3,
            )
            with contextlib.suppress(KeyboardInterrupt):
                uvicorn.Server(config).run(sockets=[listener])
            # Python would wait for the workers' backlog. Work cut short is still owed at the
            # next start.
            sys.stdout.flush()
            os._exit(0)

    def _announce(self, address: str, reach: network.Reach, demo: bool) -> None:
        links = demo_links() if demo else {}
        self.stdout.write(f"Spadework is at {address}/")
        encoding = sys.stdout.encoding or "ascii"
        self.stdout.write(room_notice(reach, encoding=encoding, colour=supports_color()))
        for name, token in links.items():
            self.stdout.write(f"Act as {name}: {address}{reverse('link', args=[token])}")
        if secret := setup_token():
            link = address + reverse("setup", args=[secret])
            self.stdout.write(f"Create the first organizer (works once): {link}")
        self.stdout.flush()


def _address(host: str, port: int) -> str:
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}"
