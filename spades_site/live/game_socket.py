"""One socket at one game. docs/games-api.md has the protocol."""

import asyncio
import json
import logging
import math
import random
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db import DatabaseError

from gameplay.games import services
from gameplay.refusals import Forbidden, Invalid, Refusal

from . import jobs
from .admission import Admission, Headers, admit
from .tables import Table, tables

logger = logging.getLogger(__name__)

Event = Mapping[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

MAX_MESSAGE_LENGTH = 2048
# Messages that do not advance the game: this many at once, and this many more each second.
BURST, STEADY = 40, 10
MAX_BACKLOG = 200
# For what the beat's cheaper check cannot see, such as the loss of a role in a club.
READMIT_SECONDS = 60.0

POLICY_VIOLATION, TOO_BIG, TRY_AGAIN_LATER = 1008, 1009, 1013


async def game_socket(scope: Event, receive: Receive, send: Send) -> None:
    game_id = scope["url_route"]["kwargs"]["game_id"]
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    await receive()
    try:
        admission = await jobs.run(admit, game_id, headers)
    except Refusal:
        await send({"type": "websocket.close"})
        return
    await send({"type": "websocket.accept"})
    await GameSocket(game_id, headers, admission).serve(receive, send)


class GameSocket:
    def __init__(self, game_id: UUID, headers: Headers, admission: Admission) -> None:
        self._game_id = game_id
        self._headers = headers
        self.admission = admission
        self._last_message_at = time.monotonic()
        # A round's sockets open together, and must not all fall due together a minute later.
        self._admitted_at = time.monotonic() - random.uniform(0, READMIT_SECONDS)
        self._allowance = float(BURST)
        # Text to send, or the code to close with.
        self._outbox: asyncio.Queue[str | int] = asyncio.Queue()
        self._closing = False

    @property
    def player_id(self) -> int | None:
        return self.admission.player_id

    def doubt(self) -> None:
        """Nothing more is sent until the socket has been admitted again."""
        self._admitted_at = -math.inf

    def post(self, text: str) -> None:
        """Never waits, so a slow reader cannot hold up the rest of the table."""
        if self._outbox.qsize() >= MAX_BACKLOG:
            self._close(TRY_AGAIN_LATER)
        elif not self._closing:
            self._outbox.put_nowait(text)

    async def serve(self, receive: Receive, send: Send) -> None:
        writer = asyncio.create_task(self._write(send))
        try:
            async with tables.watch(self._game_id, self) as table:
                while (event := await receive())["type"] == "websocket.receive":
                    if not self._closing:
                        await self._read(event, table)
        finally:
            writer.cancel()

    async def _write(self, send: Send) -> None:
        # Servers differ in what they raise for a client that has gone; `serve` hears of it too.
        with suppress(OSError, RuntimeError):
            while isinstance(item := await self._outbox.get(), str):
                if not await self._is_still_admitted():
                    self._closing, item = True, POLICY_VIOLATION
                    break
                await send({"type": "websocket.send", "text": item})
            await send({"type": "websocket.close", "code": item})

    async def _is_still_admitted(self) -> bool:
        """A token can be revoked, a session ended or an event made private under an open socket."""
        if time.monotonic() - self._admitted_at < READMIT_SECONDS:
            return True
        grounds = None if self._admitted_at == -math.inf else self.admission.grounds
        self._admitted_at = time.monotonic()
        try:
            now = await jobs.run(admit, self._game_id, self._headers, grounds)
        except (Refusal, DatabaseError):
            return False
        if now != self.admission:
            return False
        self.admission = now
        return True

    async def _read(self, event: Event, table: Table) -> None:
        text = event.get("text")
        if len(text or event.get("bytes") or "") > MAX_MESSAGE_LENGTH:
            self._refuse("too_large", f"A message has at most {MAX_MESSAGE_LENGTH} characters.")
            self._close(TOO_BIG)
        elif not self._spend_allowance():
            self._refuse("throttled", "Too many messages. Connect again, and send fewer.")
            self._close(POLICY_VIOLATION)
        else:
            try:
                await self._obey(_parse(text), table)
            except Refusal as refusal:
                self._refuse(refusal.code, refusal.detail)
            except DatabaseError:
                logger.exception("The database failed a socket at game %s", self._game_id)
                self._refuse("unavailable", "The site cannot reach its database. Try again soon.")

    async def _obey(self, message: Event, table: Table) -> None:
        if message["type"] == "sync":
            await table.refresh()
            table.show_again(self)
            return
        if self.player_id is None:
            raise Forbidden("Sign in to play.", code="not_authenticated")
        if not self.admission.can_write:
            raise Forbidden("That token can only read.", code="read_only_token")
        shown = table.seq
        after = await jobs.run(
            services.move,
            game_id=self._game_id,
            player_id=self.player_id,
            seq=message["seq"],
            action=message.get("action"),
        )
        if after.seq > shown:
            self._allowance += 1
            table.hear(after.seq)
        else:
            table.show_again(self)

    def _spend_allowance(self) -> bool:
        now = time.monotonic()
        earned = (now - self._last_message_at) * STEADY
        self._allowance, self._last_message_at = min(BURST, self._allowance + earned) - 1, now
        return self._allowance >= 0

    def _refuse(self, code: str, detail: str) -> None:
        self.post(json.dumps({"type": "error", "code": code, "detail": detail}))

    def _close(self, code: int) -> None:
        if not self._closing:
            self._closing = True
            self._outbox.put_nowait(code)


def _parse(text: str | None) -> Event:
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict) or message.get("type") not in ("move", "sync"):
        raise Invalid('Send a JSON object whose "type" is "move" or "sync".', code="malformed")
    seq = message.get("seq")
    if message["type"] == "move" and not (type(seq) is int and 0 <= seq <= services.MAX_SEQ):
        raise Invalid('A move needs "seq", the number of the view it answers.', code="malformed")
    return message
