"""Whether those who have not yet met can still fill a number of whole rounds.

Vertices are indexes into the field, with one more for the bye when the field is odd. A set of
vertices is a bit mask.
"""

import random
from collections.abc import Iterator, Sequence

from tournaments.formats.swiss_pairing import Contender, Edge

Graph = tuple[int, ...]
Schedule = list[list[Edge]]

# Pairs tried for one draw. A small field's allowance is only there so that a draw always ends.
STEPS = 150_000
EXACT_STEPS = 3_000_000


class OutOfStepsError(Exception):
    pass


class Unplayed:
    def __init__(self, field: Sequence[Contender], *, second_byes: bool, exact: bool) -> None:
        count = len(field)
        rows = [
            sum(1 << j for j, other in enumerate(field) if j != i and other.id not in one.met)
            for i, one in enumerate(field)
        ]
        if count % 2:
            takers = [i for i, one in enumerate(field) if second_byes or not one.byes]
            for taker in takers:
                rows[taker] |= 1 << count
            rows.append(sum(1 << taker for taker in takers))
        self._rows = tuple(rows)
        # Pairs with this vertex are never used up.
        self._reusable = count if count % 2 and second_byes else -1
        self._exact = exact
        self._steps = EXACT_STEPS if exact else STEPS
        self._stop_at = 0
        self._hopeless: set[tuple[Graph, int]] = set()
        self._chance = random.Random(0)

    @property
    def exhausted(self) -> bool:
        return self._steps <= 0

    def schedule(self, rounds: int, after: Sequence[Edge] = ()) -> Schedule | None:
        """Rounds with no pair twice and none of `after`, or None if none were found."""
        graph = self._without(self._rows, [pair for pair in after if pair[1] < len(self._rows)])
        # A search that goes astray early is better begun again than finished.
        allowance = 2 * rounds * len(graph) + 100
        for attempt in range(40 if self._exact else 3):
            if self.exhausted or (attempt == 1 and self._exact and self._cramped(graph, rounds)):
                break
            self._stop_at = max(0, self._steps - (allowance << attempt))
            try:
                return self._search(graph, rounds)
            except OutOfStepsError:
                continue
        return None

    def _search(self, graph: Graph, rounds: int) -> Schedule | None:
        if not rounds:
            return []
        if (graph, rounds) in self._hopeless or self._short_of_pairs(graph, rounds):
            return None
        pivot = min(range(len(graph)), key=lambda vertex: graph[vertex].bit_count())
        everyone = (1 << len(graph)) - 1
        # Rounds can come in any order. So the pivot meets its first choice now, or never.
        rest = graph
        while rest[pivot].bit_count() >= (rounds if self._reusable < 0 else 1):
            other = rest[pivot].bit_length() - 1
            first = (min(pivot, other), max(pivot, other))
            for pairs in self._rounds(rest, everyone ^ (1 << pivot) ^ (1 << other)):
                later = self._search(self._without(rest, [first, *pairs]), rounds - 1)
                if later is not None:
                    return [[first, *pairs], *later]
            rest = _cut(rest, [first])
        self._hopeless.add((graph, rounds))
        return None

    def _rounds(self, graph: Graph, free: int) -> Iterator[list[Edge]]:
        """Every way to pair the free vertices, starting with whoever has least choice."""
        if not free:
            yield []
            return
        self._steps -= 1
        if self._steps <= self._stop_at:
            raise OutOfStepsError
        one = min(_members(free), key=lambda vertex: (graph[vertex] & free).bit_count())
        choices = _members(graph[one] & free)
        self._chance.shuffle(choices)
        for other in choices:
            for pairs in self._rounds(graph, free ^ (1 << one) ^ (1 << other)):
                yield [(min(one, other), max(one, other)), *pairs]

    def _cramped(self, graph: Graph, rounds: int) -> bool:
        """An odd set of vertices must send one out every round, so it needs that many pairs out."""
        if self._reusable >= 0:
            return False
        boundaries = {0: 0}
        for vertex, row in enumerate(graph[:-1]):
            for members, boundary in list(boundaries.items()):
                grown = boundary + row.bit_count() - 2 * (row & members).bit_count()
                if grown < rounds and members.bit_count() % 2 == 0:
                    return True
                boundaries[members | 1 << vertex] = grown
        return False

    def _short_of_pairs(self, graph: Graph, rounds: int) -> bool:
        """Whether more byes are needed, by those short of opponents, than the rounds have."""
        if self._reusable < 0:
            return False
        opponents = ((row & ~(1 << self._reusable)).bit_count() for row in graph[:-1])
        return sum(max(0, rounds - count) for count in opponents) > rounds

    def _without(self, graph: Graph, pairs: Sequence[Edge]) -> Graph:
        return _cut(graph, [pair for pair in pairs if pair[1] != self._reusable])


def _cut(graph: Graph, pairs: Sequence[Edge]) -> Graph:
    rows = list(graph)
    for one, other in pairs:
        rows[one] &= ~(1 << other)
        rows[other] &= ~(1 << one)
    return tuple(rows)


def _members(mask: int) -> list[int]:
    return [vertex for vertex in range(mask.bit_length()) if mask >> vertex & 1]
