"""Which of a large bracket's matches to draw: from one round on, and one section of those."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.formats.model import Bracket

# The first round of 128 entries.
TALLEST_COLUMN = 64


class Spot(NamedTuple):
    key: str
    round: int
    bracket: str
    title: str


@dataclass(frozen=True, slots=True)
class Window:
    keys: frozenset[str]
    first_round: int
    section: int
    sections: int
    # The number and name of each round that the picture can start from.
    rounds: list[tuple[int, str]]

    @property
    def is_whole(self) -> bool:
        return self.first_round == 1 and self.sections == 1


def first_round_that_fits(spots: Sequence[Spot]) -> int:
    too_tall = [column[0].round for column in _columns(spots) if len(column) > TALLEST_COLUMN]
    return max(too_tall, default=0) + 1


def choose_window(
    spots: Sequence[Spot], first_round: int, section: int | None = None, around: str = ""
) -> Window:
    """With no section named, it is the one that holds the match with the key `around`."""
    names: dict[int, str] = {}
    for spot in spots:
        names.setdefault(spot.round, spot.title)
    first_round = first_round if first_round in names else 1
    columns = [column for column in _columns(spots) if column[0].round >= first_round]
    sections = 1
    while max(map(len, columns), default=0) > sections * TALLEST_COLUMN:
        sections *= 2

    def keys(number: int) -> frozenset[str]:
        # The last rounds, which join the sections up, are seen by starting from a later one.
        return frozenset(
            spot.key
            for column in columns
            if (size := len(column)) >= sections
            for spot in column[size * (number - 1) // sections : size * number // sections]
        )

    if section is None or not 1 <= section <= sections:
        section = next((n for n in range(1, sections + 1) if around in keys(n)), 1)
    return Window(keys(section), first_round, section, sections, list(names.items()))


def _columns(spots: Sequence[Spot]) -> list[list[Spot]]:
    columns: dict[tuple[bool, int], list[Spot]] = defaultdict(list)
    for spot in spots:
        columns[spot.bracket == Bracket.LOSERS, spot.round].append(spot)
    return list(columns.values())
