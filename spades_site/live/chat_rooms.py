"""The chats that this process's sockets are in. Each change is read once for all of them."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import Protocol
from uuid import UUID

from django.db import DatabaseError

from gameplay.games.models import Game, Seat
from tournaments.community import presence
from tournaments.community.models import ChatRoom
from tournaments.community.rooms import Scene, read_room, versions_of

from . import jobs
from .tables import hub

logger = logging.getLogger(__name__)

BEAT_SECONDS = 5.0
BEATS_TO_RENEW_PRESENCE = 4
# No room is ever at this version, so whoever hears it looks again.
LOOK_AGAIN = 0


def room_topic(room_id: int) -> str:
    return f"room:{room_id}"


def listener_topic(player_id: int) -> str:
    return f"listener:{player_id}"


def publish_room(*, room_id: int, version: int, **_: object) -> None:
    hub.publish(room_topic(room_id), version)


def publish_listener(*, player_id: int, **_: object) -> None:
    hub.publish(listener_topic(player_id), LOOK_AGAIN)


def publish_match_players(*, game_id: UUID, **_: object) -> None:
    """What they may say changes when their game starts or ends."""
    seats = Seat.objects.filter(game=game_id, game__kind=Game.Kind.MATCH, bot_level="")
    for player_id in seats.values_list("player", flat=True):
        publish_listener(player_id=player_id)


class Guest(Protocol):
    @property
    def player_id(self) -> int: ...

    def wake(self, *, beat: bool = False) -> None: ...


class RoomWatch:
    def __init__(self, room: ChatRoom) -> None:
        self.room = room
        self.guests: set[Guest] = set()
        self.scene: Scene | None = None
        self._stale = asyncio.Event()
        self._reading = asyncio.create_task(self._read_for_ever())
        hub.subscribe(room_topic(room.pk), self.hear)

    @property
    def keeps_presence(self) -> bool:
        return self.room.game_id is None

    def hear(self, version: int) -> None:
        if self.scene is None or version != self.scene.version or version == LOOK_AGAIN:
            self._stale.set()

    def close(self) -> None:
        hub.unsubscribe(room_topic(self.room.pk), self.hear)
        self._reading.cancel()

    async def _read_for_ever(self) -> None:
        while await self._stale.wait():
            self._stale.clear()
            try:
                self.scene = await jobs.run(read_room, self.room)
            except DatabaseError:
                logger.exception("Could not read chat %s; a beat will try again", self.room.pk)
            for guest in self.guests:
                guest.wake()


class RoomWatches:
    def __init__(self) -> None:
        self._watches: dict[int, RoomWatch] = {}
        self._beating: asyncio.Task[None] | None = None
        # Or the goodbye of a page being reloaded could be written after its new arrival.
        self._in_order = asyncio.Lock()

    @asynccontextmanager
    async def join(self, room: ChatRoom, guest: Guest) -> AsyncIterator[RoomWatch]:
        """Wakes the guest now, and whenever the watch's scene may have changed."""
        watch = self._watches.get(room.pk) or self._watches.setdefault(room.pk, RoomWatch(room))
        if self._beating is None or self._beating.done():
            self._beating = asyncio.create_task(self._beat_for_ever())
        watch.guests.add(guest)
        try:
            async with self._in_order:
                await jobs.run(_arrive, watch, guest.player_id)
            yield watch
        finally:
            watch.guests.remove(guest)
            if not watch.guests:
                self._watches.pop(room.pk).close()
            if watch.keeps_presence and all(g.player_id != guest.player_id for g in watch.guests):
                with suppress(DatabaseError):  # Then it lapses by itself.
                    async with self._in_order:
                        await jobs.run(_leave, room, guest.player_id)

    async def _beat_for_ever(self) -> None:
        for number in count(1):
            await asyncio.sleep(BEAT_SECONDS)
            try:
                await self._beat(renew=number % BEATS_TO_RENEW_PRESENCE == 0)
            except Exception:
                logger.exception("Could not check the open chats")

    async def _beat(self, *, renew: bool) -> None:
        """Asks the database itself, in one query, so that a lost publish is made good."""
        watches = dict(self._watches)
        if not watches:
            return
        clubs = [watch for watch in watches.values() if renew and watch.keeps_presence]
        if visits := {
            (watch.room.pk, guest.player_id) for watch in clubs for guest in watch.guests
        }:
            async with self._in_order:
                await jobs.run(presence.renew, visits)
        for room_id, version in (await jobs.run(versions_of, list(watches))).items():
            watch = watches[room_id]
            watch.hear(LOOK_AGAIN if renew and watch.keeps_presence else version)
            for guest in watch.guests:
                guest.wake(beat=True)


def _arrive(watch: RoomWatch, player_id: int) -> None:
    if watch.keeps_presence:
        presence.renew([(watch.room.pk, player_id)])
    publish_room(room_id=watch.room.pk, version=LOOK_AGAIN)


def _leave(room: ChatRoom, player_id: int) -> None:
    presence.leave(room.pk, player_id)
    publish_room(room_id=room.pk, version=LOOK_AGAIN)


watches = RoomWatches()
