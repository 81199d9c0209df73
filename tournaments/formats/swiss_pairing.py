"""One Swiss round as a weighted matching. Contenders are known here by their index, best first."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, groupby
from math import gcd
from typing import NamedTuple

from tournaments.formats.model import EntryId

# Up to this many, every pairing is considered. Beyond it, only those near the ideal one.
COMPLETE_GRAPH = 256
BAND = 24
BLOCK = 96
# Scores are put on a scale no longer than this, so that the weights fit in 128 bits.
SCORE_STEPS = 400

Edge = tuple[int, int]


class Contender(NamedTuple):
    id: EntryId
    points: float
    met: Mapping[EntryId, int]
    byes: int
    apart: frozenset[EntryId]


class Cost(NamedTuple):
    """What is wrong with a pair. Any amount of one fault outweighs all of those after it."""

    rematch: int
    second_bye: int
    kept_apart: int
    gap: int
    gap_squared: int
    bye_height: int
    off_halves: int


class Pairer:
    """With an odd count, the index after the last stands for the bye."""

    def __init__(self, contenders: Sequence[Contender]) -> None:
        self.contenders = contenders
        self.bye = len(contenders)
        self.size = self.bye + self.bye % 2
        self._scores = _scaled([contender.points for contender in contenders])
        self._halves = [0] * self.bye
        self._ideal = self._ideal_order()

    def best(self) -> list[Edge]:
        if self.size <= COMPLETE_GRAPH:
            return match(self.weights(combinations(range(self.size), 2)))
        pairs = [pair for block in self._blocks() for pair in self._within(block, BAND)]
        band = BAND
        while band < COMPLETE_GRAPH and any(any(self.cost(*pair)[:3]) for pair in pairs):
            band *= 4
            pairs = self._within(self._ideal, band)
        return pairs

    def cost(self, upper: int, lower: int) -> Cost:
        one = self.contenders[upper]
        if lower == self.bye:
            # The bye is an opponent on the lowest score, or the leader could be given it.
            gap = self._scores[upper]
            return Cost(0, one.byes, 0, gap, gap * gap, lower - 1 - upper, 0)
        other = self.contenders[lower].id
        gap = self._scores[upper] - self._scores[lower]
        off = lower - upper - (1 if gap else self._halves[upper])
        return Cost(one.met.get(other, 0), 0, other in one.apart, gap, gap * gap, 0, off * off)

    def weights(self, edges: Iterable[Edge]) -> dict[Edge, int]:
        """Each edge's cost as one number."""
        costs = {edge: self.cost(*edge) for edge in edges}
        worst = Cost(*map(max, zip(*costs.values(), strict=True)))
        pairs = self.size // 2
        # A round has one bye, but could have any other fault in every pair.
        spans = Cost(*(pairs * most + 1 for most in worst))._replace(
            second_bye=worst.second_bye + 1, bye_height=worst.bye_height + 1
        )
        weights = {}
        for edge, cost in costs.items():
            weight = 0
            for part, span in zip(cost, spans, strict=True):
                weight = weight * span + part
            weights[edge] = weight
        return weights

    def _ideal_order(self) -> list[int]:
        """Neighbours are the pairs that would be made if nobody had met: half against half."""
        waiting = list(range(self.bye))
        last = []
        if self.bye % 2:
            last = [min(reversed(waiting), key=lambda i: self.contenders[i].byes), self.bye]
            waiting.remove(last[0])
        order: list[int] = []
        for _, level in groupby(waiting, self._scores.__getitem__):
            group = list(level)
            start = len(order) % 2
            half = (len(group) - start) // 2
            for index in group:
                self._halves[index] = half
            order += group[:start]
            for index in range(start, start + half):
                order += [group[index], group[index + half]]
            order += group[start + 2 * half :]
        return order + last

    def _blocks(self) -> list[list[int]]:
        """The ideal order, cut deep inside score groups, so that the work grows with the field."""
        blocks, start = [], 0
        for cut in range(BLOCK, self.size - BLOCK, 2):
            around = self._ideal[cut - BAND], self._ideal[cut + BAND]
            if cut - start >= BLOCK and self._scores[around[0]] == self._scores[around[1]]:
                blocks.append(self._ideal[start:cut])
                start = cut
        return [*blocks, self._ideal[start:]]

    def _within(self, order: Sequence[int], band: int) -> list[Edge]:
        edges = (
            (one, other) if one < other else (other, one)
            for index, one in enumerate(order)
            for other in order[index + 1 : index + 1 + band]
        )
        return match(self.weights(edges))


def match(weights: Mapping[Edge, int]) -> list[Edge]:
    """As many pairs as the edges allow, at the least total weight."""
    import rustworkx

    if not weights:
        return []
    vertices = sorted({vertex for edge in weights for vertex in edge})
    node = {vertex: index for index, vertex in enumerate(vertices)}
    ceiling = max(weights.values()) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(vertices)
    graph.add_edges_from([(node[a], node[b], ceiling - w) for (a, b), w in weights.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((vertices[min(pair)], vertices[max(pair)]) for pair in found)


def _scaled(points: Sequence[float]) -> list[int]:
    """Whole numbers in proportion to each score's lead over the lowest."""
    lowest = min(points)
    # 600 has halves, thirds, quarters and hundredths as whole numbers.
    leads = [round((each - lowest) * 600) for each in points]
    unit = max(1, gcd(*leads), max(leads) // SCORE_STEPS)
    return [lead // unit for lead in leads]
