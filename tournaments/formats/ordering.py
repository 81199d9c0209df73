"""Orders that several formats share: the snake, the circle, play, a table's finish and the lot."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

from tournaments.formats.derived import Lineup
from tournaments.formats.model import Fixture, OutcomeKind

T = TypeVar("T")


def snake_index(index: int, piles: int) -> int:
    lap, step = divmod(index, piles)
    return piles - 1 - step if lap % 2 else step


def snake(items: Sequence[T], piles: int) -> list[list[T]]:
    dealt: list[list[T]] = [[] for _ in range(piles)]
    for index, item in enumerate(items):
        dealt[snake_index(index, piles)].append(item)
    return dealt


def circle(count: int) -> list[list[tuple[int, int]]]:
    """Rounds in which all of `range(count)` meet once, each listed first about half the time.

    The first two meet in the last round, and an odd count leaves one out of each round.
    """
    ring = count - 1 + count % 2
    rounds = []
    for turn in range(ring):
        centre = turn * (ring + 1) // 2 % ring
        pairs = [] if count % 2 else [(centre, ring) if turn % 2 else (ring, centre)]
        for step in range(1, ring // 2 + 1):
            ahead, behind = (centre + step) % ring, (centre - step) % ring
            pairs.append((ahead, behind) if step % 2 else (behind, ahead))
        rounds.append(sorted(pairs, key=min))
    return rounds[2:] + rounds[:2]


def in_order(fixtures: Iterable[Fixture]) -> list[Fixture]:
    """Every fixture comes after those that feed it."""
    return sorted(fixtures, key=lambda fixture: (fixture.round, fixture.position))


def finishers(fixture: Fixture, lineup: Lineup) -> list[int]:
    """The indexes of a finished fixture's sides in the order that they go on, best first.

    It is empty when every side forfeited. Equal places go to the side listed first.
    """
    outcome = lineup.outcome
    if outcome is None:
        return []
    present = [index for index, side in enumerate(lineup.sides) if side]
    places = fixture.onward_places or outcome.places
    if fixture.onward_places:
        # Kept from a double forfeit, in which nobody came first.
        abandoned = 1 not in places
    else:
        abandoned = outcome.kind is OutcomeKind.FORFEIT and outcome.forfeits.issuperset(present)
    return [] if abandoned else sorted(present, key=lambda index: places[index])


def lot(random_seed: int, entry_seed: int) -> int:
    """An entry's draw, the same on every machine and whoever else is in the field."""
    digest = hashlib.sha256(f"{random_seed}:{entry_seed}".encode()).digest()
    return int.from_bytes(digest[:6], "big")
