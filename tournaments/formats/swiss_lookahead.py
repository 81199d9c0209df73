"""Choosing the best Swiss round that still leaves the later ones free of rematches."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from tournaments.formats.model import EntryId
from tournaments.formats.swiss_pairing import Contender, Edge, Pairer, match
from tournaments.formats.swiss_schedules import Unplayed

# Up to this many entries, rounds are tried in order of merit until one leaves a future.
EXACT = 16
CANDIDATES = 12


def pair_round(
    present: Sequence[Contender], field: Sequence[Contender], later_rounds: int
) -> tuple[list[tuple[EntryId, ...]], list[EntryId]]:
    """This round's pairs and its bye. `field` also has those who are only missing this round."""
    if len(present) < 2:
        return [], [contender.id for contender in present]
    pairer = Pairer(present)
    pairs = pairer.best()
    if later_rounds and not _roomy(field, later_rounds):
        pairs = _with_a_future(pairer, pairs, field, later_rounds)
    return (
        [(present[a].id, present[b].id) for a, b in sorted(pairs) if b != pairer.bye],
        [present[a].id for a, b in pairs if b == pairer.bye],
    )


def _roomy(field: Sequence[Contender], later_rounds: int) -> bool:
    """While everyone has half the field still to meet, a round exists (Dirac's theorem)."""
    closed = max(len(contender.met) + bool(contender.byes) for contender in field)
    return closed + later_rounds < len(field) // 2


def _with_a_future(
    pairer: Pairer, best: list[Edge], field: Sequence[Contender], later_rounds: int
) -> list[Edge]:
    if any(pairer.cost(*pair).rematch for pair in best):
        return best
    exact = len(field) <= EXACT
    index = {contender.id: number for number, contender in enumerate(field)}
    vertex = [index[contender.id] for contender in pairer.contenders] + [len(field)]
    everyone = len(pairer.contenders) == len(field)

    # A rematch is worse than a second bye, so those are allowed if nothing else will do.
    for second_byes in (False, True) if len(field) % 2 or not everyone else (False,):
        graph = Unplayed(field, second_byes=second_byes, exact=exact)
        allowed = [
            edge
            for edge in combinations(range(pairer.size), 2)
            if not (cost := pairer.cost(*edge)).rematch and (second_byes or not cost.second_bye)
        ]

        def leaves_a_future(pairs: list[Edge], graph: Unplayed = graph) -> bool:
            used = [(vertex[a], vertex[b]) for a, b in pairs]
            return graph.schedule(later_rounds, after=used) is not None

        if set(allowed).issuperset(best) and leaves_a_future(best):
            return best
        proof = graph.schedule(later_rounds + everyone)
        if proof is None or not allowed:
            continue
        weights = pairer.weights(allowed)
        rounds = _in_order_of_merit(weights, pairer.size // 2)
        for pairs in rounds if exact else islice(rounds, CANDIDATES):
            if leaves_a_future(pairs):
                return pairs
            if graph.exhausted:
                break
        if everyone:
            # The rounds of a whole schedule can be played in any order.
            return min(proof, key=lambda pairs: sum(weights[pair] for pair in pairs))
    return best


def _in_order_of_merit(weights: dict[Edge, int], size: int) -> Iterator[list[Edge]]:
    """Every full round that the edges allow, cheapest first (Murty's method)."""
    heap: list[tuple[int, list[Edge], int, frozenset[Edge]]] = []

    def consider(kept: list[Edge], barred: frozenset[Edge]) -> None:
        taken = {vertex for pair in kept for vertex in pair}
        free = {e: w for e, w in weights.items() if e not in barred and taken.isdisjoint(e)}
        pairs = kept + match(free)
        if len(pairs) == size:
            heapq.heappush(heap, (sum(weights[pair] for pair in pairs), pairs, len(kept), barred))

    consider([], frozenset())
    while heap:
        _, pairs, kept, barred = heapq.heappop(heap)
        yield pairs
        for index in range(kept, size):
            consider(pairs[:index], barred | {pairs[index]})
