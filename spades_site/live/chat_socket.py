"""One socket in one chat, a club's or a table's. docs/clubs.md has the protocol.

Nothing is queued for a socket. When it can take more it is sent what differs from what it has, so
a slow reader costs no memory and holds up nobody.
"""

import asyncio
import json
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db import DatabaseError
from django.utils import timezone

from gameplay.refusals import Forbidden, Invalid, Refusal, TooLarge, TooOften
from tournaments.community.chat import say
from tournaments.community.models import ChatRoom
from tournaments.community.mutes import muted_by
from tournaments.community.presenting import Json, line_json, surroundings_json
from tournaments.community.rooms import Person, Scene, find_room
from tournaments.community.voice import Voice, voice_in
from tournaments.players.models import Player

from . import jobs
from .admission import Headers, check_origin, identify
from .chat_rooms import RoomWatch, listener_topic, watches
from .game_socket import POLICY_VIOLATION, TOO_BIG, TRY_AGAIN_LATER, Event, Receive, Send
from .tables import hub

logger = logging.getLogger(__name__)

# Room for the longest text, were each of its characters escaped as a surrogate pair.
MAX_MESSAGE_LENGTH = 4096
MOST_MESSAGES, WINDOW_SECONDS = 30, 10.0
READMIT_SECONDS = 60.0


@dataclass(frozen=True)
class Listener:
    player: Player
    can_write: bool
    room: ChatRoom
    voice: Voice
    muted: list[Person]


def _admit(headers: Headers, **where: Any) -> Listener:
    check_origin(headers)
    player, can_write = identify(headers)
    if not isinstance(player, Player):
        raise Forbidden("Sign in to chat.", code="not_authenticated")
    room = find_room(player, **where)
    return Listener(player, can_write, room, voice_in(room, player), muted_by(player))


async def chat_socket(scope: Event, receive: Receive, send: Send) -> None:
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    admit = partial(_admit, headers, **scope["url_route"]["kwargs"])
    await receive()
    try:
        listener = await jobs.run(admit)
    except Refusal:
        await send({"type": "websocket.close"})
        return
    await send({"type": "websocket.accept"})
    # Servers differ in what they raise for a client that has gone.
    with suppress(OSError, RuntimeError):
        await ChatSocket(admit, listener, send).serve(receive)


class ChatSocket:
    def __init__(self, admit: Callable[[], Listener], listener: Listener, send: Send) -> None:
        self._admit = admit
        self._listener = listener
        self._send = send
        # At once, in case the listener changed before the hub was being heard.
        self._readmit_at = 0.0
        self._awake = asyncio.Event()
        self._owes_beat = False
        self._shown_lines: set[int] = set()
        self._shown_surroundings: Json = {}
        self._window_ends, self._in_window = 0.0, 0

    @property
    def player_id(self) -> int:
        return self._listener.player.pk

    def wake(self, *, beat: bool = False) -> None:
        self._owes_beat |= beat
        self._awake.set()

    async def serve(self, receive: Receive) -> None:
        topic = listener_topic(self.player_id)
        hub.subscribe(topic, self._readmit_now)
        try:
            async with watches.join(self._listener.room, self) as watch:
                code = await self._converse(receive, watch)
        except DatabaseError:
            logger.exception("The database failed a socket in chat %s", self._listener.room.pk)
            code = TRY_AGAIN_LATER
        except Refusal:
            code = POLICY_VIOLATION
        finally:
            hub.unsubscribe(topic, self._readmit_now)
        if code:
            await self._send({"type": "websocket.close", "code": code})

    async def _converse(self, receive: Receive, watch: RoomWatch) -> int | None:
        """Gives the code to close with, unless the client has gone."""
        halves = [asyncio.create_task(self._read(receive)), asyncio.create_task(self._write(watch))]
        try:
            done, _going = await asyncio.wait(halves, return_when=asyncio.FIRST_COMPLETED)
            return done.pop().result()
        finally:
            for half in halves:
                half.cancel()
            await asyncio.gather(*halves, return_exceptions=True)

    def _readmit_now(self, _version: int = 0) -> None:
        self._readmit_at = 0.0
        self.wake()

    async def _write(self, watch: RoomWatch) -> int | None:
        while await self._awake.wait():
            self._awake.clear()
            until = self._listener.voice.until
            # A session can end, or an event be made private, under an open socket.
            if time.monotonic() >= self._readmit_at or (until and until <= timezone.now()):
                self._readmit_at = time.monotonic() + READMIT_SECONDS
                self._listener = await jobs.run(self._admit)
            owes_beat, self._owes_beat = self._owes_beat, False
            if watch.scene and (news := self._news(watch.scene)):
                await self._post(type="chat", **news)
            elif owes_beat:
                await self._post(type="beat")
        return None

    def _news(self, scene: Scene) -> Json:
        listener = self._listener
        lines = scene.lines_without(listener.muted)
        ids = {line.id for line in lines}
        surroundings = surroundings_json(scene.people, listener.muted, listener.voice)
        news = {k: v for k, v in surroundings.items() if self._shown_surroundings.get(k) != v}
        if ids != self._shown_lines or not self._shown_surroundings:
            news["add"] = [line_json(line) for line in lines if line.id not in self._shown_lines]
            news["drop"] = sorted(self._shown_lines - ids)
        self._shown_lines, self._shown_surroundings = ids, surroundings
        return news

    async def _read(self, receive: Receive) -> int | None:
        while (event := await receive())["type"] == "websocket.receive":
            if len(event.get("text") or event.get("bytes") or "") > MAX_MESSAGE_LENGTH:
                await self._refuse(TooLarge(f"Send at most {MAX_MESSAGE_LENGTH} characters."))
                return TOO_BIG
            if self._is_flooding():
                await self._refuse(TooOften("Too many messages. Connect again, and send fewer."))
                return POLICY_VIOLATION
            try:
                message = _parse(event.get("text"))
                if message["type"] == "sync":
                    self._readmit_now()
                else:
                    await self._post(type="said", id=await jobs.run(self._say, message))
            except Refusal as refusal:
                await self._refuse(refusal)
        return None

    def _say(self, message: Event) -> int:
        now = self._admit()
        if not now.can_write:
            raise Forbidden("That token can only read.", code="read_only_token")
        text, phrase = message.get("text", ""), message.get("phrase", "")
        return say(room=now.room, by=now.player, text=text, phrase=phrase).pk

    def _is_flooding(self) -> bool:
        if (now := time.monotonic()) >= self._window_ends:
            self._window_ends, self._in_window = now + WINDOW_SECONDS, 0
        self._in_window += 1
        return self._in_window > MOST_MESSAGES

    async def _refuse(self, refusal: Refusal) -> None:
        await self._post(type="error", code=refusal.code, detail=refusal.detail)

    async def _post(self, **message: object) -> None:
        text = json.dumps(message, separators=(",", ":"))
        await self._send({"type": "websocket.send", "text": text})


def _parse(text: str | None) -> Event:
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict) or message.get("type") not in ("say", "sync"):
        raise Invalid('Send a JSON object whose "type" is "say" or "sync".', code="malformed")
    unknown = message.keys() - {"type", "text", "phrase"}
    if unknown or not all(isinstance(value, str) for value in message.values()):
        raise Invalid('To say something, send only a "text" or a "phrase".', code="malformed")
    return message
