"""A socket that is sent a tournament's standings on connecting, and again when they change."""

import asyncio
from contextlib import suppress

from django.db import DatabaseError

from gameplay.refusals import Refusal
from tournaments.standings.boards import Board

from . import jobs
from .admission import Headers, check_origin, identify
from .boards import TOPIC, board_for, open_boards, stage_asked
from .game_socket import POLICY_VIOLATION, TRY_AGAIN_LATER, Event, Receive, Send
from .tables import hub

# For what the hub does not tell of, such as a revoked token, or fails to.
BEAT_SECONDS = 3.0


async def standings_socket(scope: Event, receive: Receive, send: Send) -> None:
    slug, stage = scope["url_route"]["kwargs"]["slug"], stage_asked(scope["query_string"])
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    await receive()
    board = None
    with suppress(Refusal, DatabaseError):
        if stage is not None:
            follower = Follower(slug, stage, _trusted(headers))
            board = await follower.first_look()
    if board is None:
        await send({"type": "websocket.close"})
        return
    await send({"type": "websocket.accept"})
    following = asyncio.create_task(follower.follow(board, send))
    try:
        while (await receive())["type"] == "websocket.receive":
            pass
    finally:
        following.cancel()


def _trusted(headers: Headers) -> Headers:
    """Another site's page may listen, but not as the person whose browser it is in."""
    check_origin({"host": headers.get("host", "")})
    try:
        check_origin(headers)
    except Refusal:
        return {name: value for name, value in headers.items() if name != "cookie"}
    return headers


class Follower:
    def __init__(self, slug: str, stage: int, headers: Headers) -> None:
        self._slug, self._stage, self._headers = slug, stage, headers

    async def first_look(self) -> Board | None:
        if "authorization" in self._headers:
            return await jobs.run(self._own_board, None)
        return await self._look(None)

    async def follow(self, board: Board, send: Send) -> None:
        # Servers differ in what they raise for a client that has gone.
        with suppress(OSError, RuntimeError):
            code = POLICY_VIOLATION
            try:
                await self._send_while_visible(board, send)
            except DatabaseError:
                code = TRY_AGAIN_LATER
            await send({"type": "websocket.close", "code": code})

    async def _send_while_visible(self, first: Board, send: Send) -> None:
        changed = asyncio.Event()

        def hear(tournament_id: int) -> None:
            if tournament_id == first.tournament_id:
                changed.set()

        hub.subscribe(TOPIC, hear)
        try:
            board: Board | None = first
            sent = None
            while board and board.tournament_id == first.tournament_id:
                # Rows that are being counted again are no news.
                if sent is None or board.version > sent:
                    await send({"type": "websocket.send", "text": board.body.decode()})
                    sent = board.version
                with suppress(TimeoutError):
                    async with asyncio.timeout(BEAT_SECONDS):
                        await changed.wait()
                changed.clear()
                board = await self._look(board)
        finally:
            hub.unsubscribe(TOPIC, hear)

    async def _look(self, known: Board | None) -> Board | None:
        board = await open_boards.get(self._slug, self._stage)
        return board or await jobs.run(self._own_board, known)

    def _own_board(self, known: Board | None) -> Board | None:
        try:
            visitor = identify(self._headers)[0]
        except Refusal:
            return None
        return board_for(visitor, self._slug, self._stage, known)
