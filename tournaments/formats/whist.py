"""Schedules in which partners rotate. Players are numbered from 0."""

import random
from collections import Counter
from itertools import chain, product

from tournaments.formats.whist_starters import STARTERS

MAX_DESIGN = 64
# Exchanges tried for each seat when evening out the opponents, and at most in all.
TRIES = 25
MOST_TRIES = 6000
# The cost of a repeated partner, which no gain among opponents can make up.
FORBIDDEN = 10**6
# The most times that two players should be opponents, at whatever cost to the evenness of the rest.
MOST_MEETINGS = 3

# A round lists those who play: each four are a table, and the first two of them are partners.
Round = list[int]

# Nine players move on a 3 by 3 torus, as no design turns them round one ring.
NINE = (1, 2, 3, 6, 4, 8, 5, 7)


def full_length(players: int) -> int:
    """The rounds in which everyone partners all they can, and all sit out equally often."""
    return players if players % 4 else players - 1


def schedule(players: int, rounds: int, chance: random.Random) -> list[Round]:
    """Nobody has a partner twice, and sit-outs differ by at most one."""
    if players % 4 == 3 and rounds == players:
        return [_without(players, seats) for seats in _whist_design(players + 1)]
    starts = []
    if players <= MAX_DESIGN:
        design = _whist_design(players) if players % 4 < 2 else _partner_design(players)
        if players % 4 < 2 and rounds == len(design):
            return design
        starts.append(design[:rounds])
    if 2 * rounds <= players:
        starts.append(_random_partners(players, rounds, chance))
    return min(
        (Tidier(start).even_out(chance) for start in starts),
        key=lambda tidier: (_unevenness(tidier.rounds, players), tidier.cost),
    ).rounds


def _whist_design(players: int) -> list[Round]:
    if players == 9:
        return [[(x // 3 + turn // 3) % 3 * 3 + (x + turn) % 3 for x in NINE] for turn in range(9)]
    ring = full_length(players)
    return [
        [x if x == ring else (x + turn) % ring for x in STARTERS[players]] for turn in range(ring)
    ]


def _without(phantom: int, seats: Round) -> Round:
    """The three who would play with a phantom sit out."""
    start = seats.index(phantom) // 4 * 4
    return seats[:start] + seats[start + 4 :]


def _partner_design(players: int) -> list[Round]:
    """For 4n + 2 and 4n + 3: nested pairs at different distances, turned round one ring."""
    n = players // 4
    odd = [(n - 1 - step, n + step) for step in range(n)]
    even = [(3 * n - step, 3 * n + step) for step in range(1, n + 1)]
    if players % 4 == 2:
        pairs, walk = odd + even, _walk(players, n + 1)
        turns = walk[::2] + walk[1::2]
        if n % 2:
            # The walk is two laps of odd length, whose last steps must wait for the others.
            one, two = walk[: players // 2], walk[players // 2 :]
            turns = [*one[:-1:2], *two[:-1:2], one[-1], two[-1], *one[1::2], *two[1::2]]
    else:
        pairs = [(step, players - step) for step in range(2, 2 * n + 2)]
        turns = _walk(players, 3)
    first = list(chain.from_iterable(_spread_tables(pairs, players)))
    # The turns are in an order in which everyone sits out before anyone does so again.
    return [[(x + turn) % players for x in first] for turn in turns]


def _walk(ring: int, stride: int) -> list[int]:
    """Every place on the ring, by strides, moving on by one whenever a lap closes."""
    seen: dict[int, None] = {}
    place = 0
    while len(seen) < ring:
        while place in seen:
            place = (place + 1) % ring
        seen[place] = None
        place = (place + stride) % ring
    return list(seen)


def _spread_tables(pairs: list[tuple[int, int]], ring: int) -> list[tuple[int, int]]:
    """Order the pairs so that opponents are at each distance about equally often."""

    def cost(order: list[tuple[int, int]]) -> int:
        gaps = Counter(
            gap % ring
            for ours, theirs in zip(order[::2], order[1::2], strict=True)
            for a in ours
            for b in theirs
            for gap in (a - b, b - a)
        )
        return sum(times * times for times in gaps.values())

    chance, least = random.Random(ring), cost(pairs)
    for _ in range(60 * len(pairs)):
        order = pairs.copy()
        i, j = chance.sample(range(len(order)), 2)
        order[i], order[j] = order[j], order[i]
        if (now := cost(order)) <= least:
            pairs, least = order, now
    return pairs


def _random_partners(players: int, rounds: int, chance: random.Random) -> list[Round]:
    """With half the field still to partner, a few tries always find a round."""
    idle = players % 4
    partnered: list[set[int]] = [set() for _ in range(players)]
    found: list[Round] = []
    while len(found) < rounds:
        resting = {(len(found) * idle + step) % players for step in range(idle)}
        waiting = [player for player in range(players) if player not in resting]
        chance.shuffle(waiting)
        seated: Round = []
        while waiting:
            one = waiting.pop()
            fresh = (i for i in reversed(range(len(waiting))) if waiting[i] not in partnered[one])
            if (index := next(fresh, None)) is None:
                break
            seated += [one, waiting.pop(index)]
        if len(seated) == players - idle:
            found.append(seated)
            for index, player in enumerate(seated):
                partnered[player].add(seated[index ^ 1])
    return found


def _unevenness(rounds: list[Round], players: int) -> int:
    played = Counter(chain.from_iterable(rounds))
    return max(played.values()) - min(played[player] for player in range(players))


class Tidier:
    """Exchanges players within rounds, so long as opponents get no less even."""

    def __init__(self, rounds: list[Round]) -> None:
        self.rounds = rounds
        self._partners: Counter[tuple[int, int]] = Counter()
        self._opponents: Counter[tuple[int, int]] = Counter()
        self._seats = sum(map(len, rounds))
        # Zero when no two players have been opponents twice.
        self.cost = sum(
            self._count(seats, start, 1) for seats in rounds for start in range(0, len(seats), 4)
        )

    def even_out(self, chance: random.Random) -> "Tidier":
        for _ in range(min(TRIES * self._seats, MOST_TRIES + self._seats)):
            if not self.cost:
                break
            seats = chance.choice(self.rounds)
            i, j = chance.randrange(len(seats)), chance.randrange(len(seats))
            moves = [(i, j), (i ^ 1, j ^ 1)] if chance.random() < 0.5 else [(i, j)]
            change = self._exchange(seats, moves)
            if change > 0:
                self._exchange(seats, moves[::-1])
            else:
                self.cost += change
        for seats in self.rounds:
            for start in range(0, len(seats), 4):
                if self._meet_too_often(seats, start):
                    self._change_opponents(seats, start)
        return self

    def _meet_too_often(self, seats: Round, start: int) -> bool:
        pairs = product(seats[start : start + 2], seats[start + 2 : start + 4])
        return any(self._opponents[min(pair), max(pair)] > MOST_MEETINGS for pair in pairs)

    def _change_opponents(self, seats: Round, start: int) -> None:
        """Send the table's first pair to any other table where that leaves both in order."""
        for other in range(0, len(seats), 2):
            moves, tables = [(start, other), (start + 1, other + 1)], (start, other - other % 4)
            change = self._exchange(seats, moves)
            if not any(self._meet_too_often(seats, table) for table in tables):
                self.cost += change
                return
            self._exchange(seats, moves)

    def _exchange(self, seats: Round, moves: list[tuple[int, int]]) -> int:
        tables = {index - index % 4 for index in moves[0]}
        change = sum(self._count(seats, start, -1) for start in tables)
        for i, j in moves:
            seats[i], seats[j] = seats[j], seats[i]
        return change + sum(self._count(seats, start, 1) for start in tables)

    def _count(self, seats: Round, start: int, step: int) -> int:
        """Add or remove a table, and give the change in cost."""
        a, b, c, d = seats[start : start + 4]
        change = 0
        for tally, weight, pairs in (
            (self._partners, FORBIDDEN, ((a, b), (c, d))),
            (self._opponents, 1, ((a, c), (a, d), (b, c), (b, d))),
        ):
            for x, y in pairs:
                pair = (x, y) if x < y else (y, x)
                before = tally.get(pair, 0)
                tally[pair] = before + step
                change += weight * (before if step > 0 else 1 - before)
        return change
