"""A ladder's rules: its facts in, in the order that they happened, and its rungs out.

Climbers go by their ids. Nothing here is stored, so a corrected fact leaves no trace.
"""

import heapq
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

MOVES_KEPT = 30


@dataclass(frozen=True, slots=True)
class Terms:
    """In force from `at`."""

    at: datetime
    swap: bool
    idle_days: int | None
    idle_rungs: int


@dataclass(frozen=True, slots=True)
class Joined:
    at: datetime
    climber: int


@dataclass(frozen=True, slots=True)
class Left:
    at: datetime
    climber: int


@dataclass(frozen=True, slots=True)
class Placed:
    at: datetime
    climber: int
    rung: int


@dataclass(frozen=True, slots=True)
class Bout:
    """A match, or a challenge that was conceded. `present` are all who turned up."""

    at: datetime
    winners: Sequence[int]
    losers: Sequence[int]
    present: Sequence[int]


Fact = Terms | Joined | Placed | Bout | Left
# Of facts at the same instant.
_ORDER = {Terms: 0, Joined: 1, Placed: 2, Bout: 3, Left: 4}


@dataclass(frozen=True, slots=True)
class Move:
    at: datetime
    climber: int
    was: int
    rung: int
    # "won", "idle" or "placed".
    why: str
    loser: int | None = None


@dataclass(slots=True)
class Record:
    wins: int = 0
    losses: int = 0
    played_at: datetime | None = None
    sinks_at: datetime | None = None


class Rungs:
    """`order` is from the top down. `facts` begin with Terms."""

    def __init__(self, facts: Iterable[Fact], until: datetime) -> None:
        self.order: list[int] = []
        self.records: dict[int, Record] = {}
        self.moves: deque[Move] = deque(maxlen=MOVES_KEPT)
        self._terms = Terms(until, swap=False, idle_days=None, idle_rungs=0)
        self._timers: list[tuple[datetime, int]] = []
        for fact in sorted(facts, key=lambda fact: (fact.at, _ORDER[type(fact)])):
            if fact.at <= until:
                self._let_time_pass(fact.at)
                self._apply(fact)
        self._let_time_pass(until)

    def _apply(self, fact: Fact) -> None:
        match fact:
            case Terms():
                afresh, self._terms = fact.idle_days != self._terms.idle_days, fact
                for climber in self.order if afresh else ():
                    self._set_timer(climber, fact.at)
            case Joined():
                self.order.append(fact.climber)
                self.records[fact.climber] = Record()
                self._set_timer(fact.climber, fact.at)
            case Left() if fact.climber in self.records:
                self.order.remove(fact.climber)
                del self.records[fact.climber]
            case Placed() if fact.climber in self.records:
                self._move(fact.climber, min(fact.rung, len(self.order)) - 1, fact.at, "placed")
            case Bout():
                self._settle(fact)

    def _settle(self, bout: Bout) -> None:
        """With two on a side, the higher winner meets the higher loser, and then the others."""
        winners, losers = (
            sorted((each for each in side if each in self.records), key=self.order.index)
            for side in (bout.winners, bout.losers)
        )
        for climber in bout.present:
            if record := self.records.get(climber):
                record.played_at = bout.at
                self._set_timer(climber, bout.at)
        for climber in winners:
            self.records[climber].wins += 1
        for climber in losers:
            self.records[climber].losses += 1
        for winner, loser in zip(winners, losers, strict=False):
            low, high = self.order.index(winner), self.order.index(loser)
            if low < high:
                continue
            if self._terms.swap:
                self.order[low], self.order[high] = loser, winner
                self.moves.append(Move(bout.at, winner, low + 1, high + 1, "won", loser))
            else:
                self._move(winner, low - max(1, (low - high) // 2), bout.at, "won", loser)

    def _let_time_pass(self, until: datetime) -> None:
        while self._timers and (at := self._timers[0][0]) <= until:
            due = set()
            while self._timers and self._timers[0][0] == at:
                climber = heapq.heappop(self._timers)[1]
                if climber in self.records and self.records[climber].sinks_at == at:
                    due.add(climber)
            for climber in sorted(due, key=self.order.index, reverse=True):
                self._sink(climber, at)

    def _sink(self, climber: int, at: datetime) -> None:
        """Only past those who have played lately, so a ladder with no play keeps its order."""
        index = self.order.index(climber)
        lately = at - timedelta(days=self._terms.idle_days or 0)
        for below in self.order[index + 1 : index + 1 + self._terms.idle_rungs]:
            if (self.records[below].played_at or lately) <= lately:
                break
            index += 1
        self._move(climber, index, at, "idle")
        self._set_timer(climber, at)

    def _set_timer(self, climber: int, at: datetime) -> None:
        days = self._terms.idle_days
        due = self.records[climber].sinks_at = at + timedelta(days=days) if days else None
        if due:
            heapq.heappush(self._timers, (due, climber))

    def _move(
        self, climber: int, index: int, at: datetime, why: str, loser: int | None = None
    ) -> None:
        was = self.order.index(climber)
        if was != index:
            self.order.insert(index, self.order.pop(was))
            self.moves.append(Move(at, climber, was + 1, index + 1, why, loser))
