"""Answers polls for standings that anyone may see, ahead of Django.

The answer is the API's own. Whatever is out of the ordinary, errors included, is left to the API.
"""

import re
from collections.abc import Awaitable, Callable
from typing import Any

from django.db import DatabaseError

from gameplay.refusals import Refusal
from tournaments.standings.boards import Board

from .admission import check_origin
from .boards import open_boards, stage_asked
from .game_socket import Event, Receive, Send

Application = Callable[[Any, Any, Any], Awaitable[None]]

ROUTE = re.compile(r"/api/v1/tournaments/([-a-zA-Z0-9_]{1,100})/standings/")
HEADERS = [
    (b"cache-control", b"private, no-cache"),
    (b"x-content-type-options", b"nosniff"),
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", b"ETag"),
]


def answering_polls(site: Application) -> Application:
    async def application(scope: Event, receive: Receive, send: Send) -> None:
        route = ROUTE.fullmatch(scope["path"])
        if route and scope["method"] == "GET":
            headers = dict(scope["headers"])
            if board := await _board(route[1], scope["query_string"], headers):
                await _answer(board, headers.get(b"if-none-match", b""), send)
                return
        await site(scope, receive, send)

    return application


async def _board(slug: str, query: bytes, headers: dict[bytes, bytes]) -> Board | None:
    stage = stage_asked(query)
    if stage is None or b"authorization" in headers:
        return None
    try:
        check_origin({"host": headers.get(b"host", b"").decode("latin1")})
        return await open_boards.get(slug, stage)
    except (Refusal, DatabaseError):
        return None


async def _answer(board: Board, seen: bytes, send: Send) -> None:
    etag = board.etag.encode()
    status, headers, body = 304, [*HEADERS, (b"etag", etag)], b""
    # It may be one of a list, or have been marked as weak by a proxy.
    if etag not in seen and seen != b"*":
        status, body = 200, board.body
        headers += [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
