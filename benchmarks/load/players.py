"""Tables of four signed-in people, who play legal moves and time them."""

import asyncio
import json
import random
import re
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

from benchmarks.load.wire import Socket

_SEQ = re.compile(rb'"seq":(\d+)')
_LEGAL = re.compile(rb'"legal":(\[[^\]]*\])')


class Seating(NamedTuple):
    path: str
    cookies: list[str]


class Table:
    def __init__(self, seating: Seating) -> None:
        self._seating = seating
        self.sockets = [Socket(partial(self._hear, seat)) for seat in range(4)]
        self._views = [b""] * 4
        self._unheard = 4
        self._heard: asyncio.Future[float] = asyncio.Future()

    async def open(self, port: int) -> None:
        for socket, cookie in zip(self.sockets, self._seating.cookies, strict=True):
            await socket.open(port, self._seating.path, cookie)
        await self._heard

    async def move(self) -> float:
        """The seconds from sending a move until the last of the four seats has seen it."""
        for socket, view in zip(self.sockets, self._views, strict=True):
            if (legal := _LEGAL.search(view)) and (seq := _SEQ.search(view)) and legal[1] != b"[]":
                actions = json.loads(legal[1])
                move = {"type": "move", "seq": int(seq[1]), "action": actions[choice(len(actions))]}
                self._unheard, self._heard = 4, asyncio.Future()
                began = time.perf_counter()
                socket.send(json.dumps(move).encode())
                return await self._heard - began
        raise RuntimeError("Nobody at the table can move. Has its game ended?")

    def _hear(self, seat: int, message: bytes) -> None:
        if message.startswith(b'{"type":"view"'):
            self._views[seat] = message
            self._unheard -= 1
            if not self._unheard:
                self._heard.set_result(time.perf_counter())
        elif b'"error"' in message:
            self._heard.set_exception(RuntimeError(message))


def choice(actions: int) -> int:
    """Among bids the fourth is a modest one, which keeps a game going for many hands."""
    return 3 if actions > 3 else 0


@asynccontextmanager
async def seated(port: int, seatings: Sequence[Seating]) -> AsyncIterator[list[Table]]:
    tables = [Table(seating) for seating in seatings]
    for first in range(0, len(tables), 10):
        await asyncio.gather(*(table.open(port) for table in tables[first : first + 10]))
    yield tables
    for table in tables:
        for socket in table.sockets:
            socket.transport.close()


async def flat_out(tables: Sequence[Table], seconds: float) -> float:
    """Moves a second, when each table moves as soon as all its seats have seen the last move."""
    began, moves = time.perf_counter(), 0

    async def play(table: Table) -> None:
        nonlocal moves
        while time.perf_counter() < began + seconds:
            await table.move()
            moves += 1

    await asyncio.gather(*map(play, tables))
    return moves / (time.perf_counter() - began)


async def paced(tables: Sequence[Table], seconds: float, every: float) -> list[float]:
    """Each move's delay. Tables keep to a timetable, and a move that starts late is charged it."""
    began, delays, chance = time.perf_counter(), [], random.Random(1)

    async def play(table: Table, due: float) -> None:
        while due < began + seconds:
            late = max(0.0, time.perf_counter() - due)
            await asyncio.sleep(due - time.perf_counter())
            delays.append(late + await table.move())
            due += every

    await asyncio.gather(*(play(table, began + 0.1 + chance.random() * every) for table in tables))
    return sorted(delays)
