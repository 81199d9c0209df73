"""What the site is compared with, on the same server program and the same database.

python -m benchmarks.load.baselines PORT

/driver/… and /orm/… are sockets with no sign-in and no rules: a message is one INSERT, by the
database's own driver or by Django's ORM, and then a view-sized text to four sockets. /plain/SLUG/
is the stored standings through a DRF serializer.
"""

import asyncio
import json
import os
import sqlite3
import sys
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import psycopg
import uvicorn
from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "spades_site.settings"
settings.ROOT_URLCONF = __name__
pages = get_asgi_application()

from django.db import connection, models  # noqa: E402
from django.urls import path  # noqa: E402
from rest_framework.decorators import api_view  # noqa: E402
from rest_framework.request import Request  # noqa: E402
from rest_framework.response import Response  # noqa: E402

from api.standings import StandingsSerializer  # noqa: E402
from tournaments.standings.models import Standings  # noqa: E402

VIEW = '{"type":"view","seq":%d,"legal":[{"type":"play","card":"AS"}],"rest":"' + "x" * 3000 + '"}'


class Move(models.Model):
    game = models.TextField()
    seq = models.IntegerField()
    data = models.TextField()

    class Meta:
        app_label = "baseline"
        unique_together = [("game", "seq")]

    def __str__(self) -> str:
        return self.data


@api_view()
def plain(request: Request, slug: str) -> Response:
    overall = Standings.objects.select_related("tournament").filter(stage=Standings.OVERALL)
    return Response(StandingsSerializer(overall.get(tournament__slug=slug)).data)


urlpatterns = [path("plain/<slug:slug>/", plain)]

# SQLite has one writer at a time, and more threads would only sleep on its lock.
_threads = ThreadPoolExecutor(8 if settings.DATABASE_URL else 1)
_own = threading.local()
_tables: dict[str, list[Any]] = defaultdict(list)


def insert_by_driver(*row: object) -> None:
    if not hasattr(_own, "database"):
        if settings.DATABASE_URL:
            _own.database = psycopg.connect(settings.DATABASE_URL, autocommit=True)
        else:
            file = connection.settings_dict["NAME"]
            _own.database = sqlite3.connect(file, isolation_level=None, timeout=30)
            _own.database.execute("PRAGMA synchronous=FULL")
    marks = "%s, %s, %s" if settings.DATABASE_URL else "?, ?, ?"
    _own.database.execute(f"INSERT INTO baseline_move (game, seq, data) VALUES ({marks})", row)


def insert_by_orm(game: str, seq: int, data: str) -> None:
    Move(game=game, seq=seq, data=data).save(force_insert=True)


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "http":
        await pages(scope, receive, send)
        return
    game, loop = scope["path"], asyncio.get_running_loop()
    insert = insert_by_orm if game.startswith("/orm/") else insert_by_driver
    await receive()
    await send({"type": "websocket.accept"})
    _tables[game].append(send)
    await send({"type": "websocket.send", "text": VIEW % 0})
    while (event := await receive())["type"] == "websocket.receive":
        seq = json.loads(event["text"])["seq"] + 1
        await loop.run_in_executor(_threads, insert, game, seq, event["text"])
        for seat in _tables[game]:
            await seat({"type": "websocket.send", "text": VIEW % seq})


if __name__ == "__main__":
    with connection.schema_editor() as editor:
        editor.create_model(Move)
    uvicorn.run(
        application,
        port=int(sys.argv[1]),
        lifespan="off",
        log_config=None,
        access_log=False,
        ws_per_message_deflate=False,
    )
