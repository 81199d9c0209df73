"""The games that this process's sockets are watching. Each change is read once for all of them."""

import asyncio
import itertools
import json
import logging
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Protocol
from uuid import UUID

from django.conf import settings
from pydantic_core import to_json

from gameplay.games import store
from gameplay.games.presenting import Json, seat_view, seat_views
from gameplay.games.selectors import last_seqs
from gameplay.games.snapshot import Snapshot

from . import jobs
from .admission import Admission, grounds_of
from .hub import Hub

logger = logging.getLogger(__name__)

BEAT_SECONDS = 5.0
# Tables take turns within a beat, so that no move waits behind the checking of them all.
TURNS = 10

hub = Hub(settings.REDIS_URL)


def publish_change(*, game_id: UUID, seq: int, **_: object) -> None:
    hub.publish(_topic(game_id), seq)


def _topic(game_id: UUID) -> str:
    return f"game:{game_id}"


class Watcher(Protocol):
    admission: Admission

    @property
    def player_id(self) -> int | None: ...

    def post(self, text: str) -> None: ...

    def doubt(self) -> None: ...


class Table:
    def __init__(self, game_id: UUID) -> None:
        self.game_id = game_id
        self.watchers: set[Watcher] = set()
        self.visitors = 0
        self._shown: Snapshot | None = None
        self._heard = -1
        self._catching_up: asyncio.Task[None] | None = None

    @property
    def seq(self) -> int:
        return self._shown.seq if self._shown else -1

    def hear(self, seq: int) -> None:
        """The log has reached `seq`."""
        if seq <= self.seq:
            return
        if steps := store.kept(self.game_id, reaching=seq):
            self._show(steps)
            return
        self._heard = max(self._heard, seq)
        if self._catching_up is None or self._catching_up.done():
            self._catching_up = asyncio.create_task(self._catch_up())

    async def refresh(self) -> None:
        self._show(await jobs.run(store.recent, self.game_id))

    def show_again(self, watcher: Watcher) -> None:
        assert self._shown is not None
        watcher.post(_message(seat_view(self._shown, self._shown.seat_of(watcher.player_id))))

    async def _catch_up(self) -> None:
        try:
            while self._heard > self.seq:
                self._heard = -1
                await self.refresh()
        except Exception:
            logger.exception("Could not read game %s; the next beat will try again", self.game_id)

    def _show(self, steps: Sequence[Snapshot]) -> None:
        if steps and self._shown and steps[-1].replaced_players != self._shown.replaced_players:
            # A seat may have been all that let someone watch.
            for watcher in self.watchers:
                watcher.doubt()
        for step in steps:
            if step.seq <= self.seq:
                continue
            self._shown = step
            seats = {watcher: _seat(watcher, step, steps[-1]) for watcher in self.watchers}
            views = seat_views(step, set(seats.values()))
            messages = {seat: _message(view) for seat, view in views.items()}
            for watcher, seat in seats.items():
                watcher.post(messages[seat])


def _seat(watcher: Watcher, step: Snapshot, newest: Snapshot) -> int | None:
    """Someone who has lost their seat is not shown its cards even in the steps before that."""
    seat = step.seat_of(watcher.player_id)
    return seat if seat == newest.seat_of(watcher.player_id) else None


def _message(view: Json) -> str:
    # Several times as fast as the standard library, and every move needs one for each seat.
    return to_json({"type": "view", **view}).decode()


class Tables:
    def __init__(self) -> None:
        self._tables: dict[UUID, Table] = {}
        self._beating: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def watch(self, game_id: UUID, watcher: Watcher) -> AsyncIterator[Table]:
        """Posts the watcher its view now, and after each change."""
        table = self._tables.get(game_id) or self._open(game_id)
        table.visitors += 1
        try:
            await table.refresh()
            table.watchers.add(watcher)
            table.show_again(watcher)
            yield table
        finally:
            table.watchers.discard(watcher)
            table.visitors -= 1
            if not table.visitors:
                hub.unsubscribe(_topic(game_id), table.hear)
                del self._tables[game_id]

    def _open(self, game_id: UUID) -> Table:
        table = self._tables[game_id] = Table(game_id)
        hub.subscribe(_topic(game_id), table.hear)
        if self._beating is None or self._beating.done():
            self._beating = asyncio.create_task(self._beat_for_ever())
        return table

    async def _beat_for_ever(self) -> None:
        began = time.monotonic()
        for turn in itertools.cycle(range(TURNS)):
            await asyncio.sleep(began + BEAT_SECONDS / TURNS - time.monotonic())
            began = time.monotonic()
            try:
                if batch := [t for t in self._tables.values() if t.game_id.int % TURNS == turn]:
                    await self._beat(batch)
            except Exception:
                logger.exception("Could not check the watched games")

    async def _beat(self, batch: list[Table]) -> None:
        """Asks the database itself, in one query, so that a lost publish is made good."""
        await self._check_admissions(batch)
        for game_id, seq in (await jobs.run(last_seqs, [each.game_id for each in batch])).items():
            if table := self._tables.get(game_id):
                table.hear(seq)
                message = json.dumps({"type": "seq", "seq": max(seq, table.seq)})
                for watcher in table.watchers:
                    watcher.post(message)

    async def _check_admissions(self, batch: list[Table]) -> None:
        admissions = {w: w.admission for table in batch for w in table.watchers}
        facts = await jobs.run(grounds_of, admissions.values())
        for watcher, admission in admissions.items():
            if not admission.grounds <= facts:
                watcher.doubt()


tables = Tables()
