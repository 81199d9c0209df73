"""The order in which sides finish, where the score sheet alone does not give it."""

from collections.abc import Sequence
from typing import NamedTuple

from gameplay.rules import Ledger
from gameplay.rules.public import Winner


class Ruling(NamedTuple):
    places: tuple[int, ...]
    reason: str


def winner_of(places: Sequence[int]) -> Winner:
    return places.index(1) if places.count(1) == 1 else "draw"


def places_with_concessions(ledger: Ledger, conceded: Sequence[int]) -> tuple[int, ...]:
    """The first side to concede is last. Those that played on rank as they do on the sheet."""
    order = [
        (len(conceded) - conceded.index(side) if side in conceded else 0, total.place)
        for side, total in enumerate(ledger.totals)
    ]
    return tuple(1 + sum(other < own for other in order) for own in order)
