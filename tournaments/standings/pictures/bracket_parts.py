"""A bracket cut into parts that each fit a sheet of paper or a screen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tournaments.formats.model import Bracket
from tournaments.standings.pictures.bracket_layout import Box, Half, lay_out

# The strip of round names in templates/standings/bracket.html.
HEADING_HEIGHT = 34


@dataclass(frozen=True, slots=True)
class Part:
    """It stands in for a `BracketPicture` in templates/standings/bracket.html."""

    title: str
    half: Half

    @property
    def halves(self) -> list[Half]:
        return [self.half]

    @property
    def ratio(self) -> float:
        return self.half.width / (self.half.height + HEADING_HEIGHT)

    @property
    def match_ids(self) -> set[int | None]:
        return {placement.box.match_id for placement in self.half.placements}


def columns_by_half(boxes: Sequence[Box]) -> list[list[list[Box]]]:
    """The winners' half and then any losers' half, each as its rounds' matches."""
    halves: dict[bool, dict[int, list[Box]]] = {}
    for box in sorted(boxes, key=lambda box: (box.bracket == Bracket.LOSERS, box.round)):
        halves.setdefault(box.bracket == Bracket.LOSERS, {}).setdefault(box.round, []).append(box)
    return [list(rounds.values()) for rounds in halves.values()]


def cut_up(columns: Sequence[list[Box]], *, wide: int, tall: int, double: bool) -> list[Part]:
    """One half, in parts of at most `wide` rounds by `tall` matches. Each match is in one."""
    parts = []
    while columns:
        taken = max(
            count
            for count in range(1, min(wide, len(columns)) + 1)
            if all(height <= tall for height, _keys in _trees(columns[:count]))
        )
        band, columns = columns[:taken], columns[taken:]
        for keys in _packed(_trees(band), tall):
            boxes = [box for column in band for box in column if box.key in keys]
            (half,) = lay_out(boxes, double=double)
            parts.append(Part(half.title, replace(half, title="")))
    return parts


def _trees(columns: Sequence[list[Box]]) -> list[tuple[int, set[str]]]:
    """The matches that winners' lines join up, and how many rows each such tree needs."""
    trees: dict[str, tuple[int, set[str]]] = {}
    for box in (box for column in columns for box in column):
        below = [trees.pop(key) for key, place in box.feeds if place == 1 and key in trees]
        # The match for third place hangs under the final, where there is room to spare.
        least = 0 if box.bracket == Bracket.THIRD_PLACE else 1
        height = max(least, sum(rows for rows, _keys in below))
        trees[box.key] = (height, {box.key}.union(*(keys for _rows, keys in below)))
    return list(trees.values())


def _packed(trees: list[tuple[int, set[str]]], tall: int) -> Iterator[set[str]]:
    used, together = 0, set[str]()
    for height, keys in trees:
        if used + height > tall:
            yield together
            used, together = 0, set()
        used, together = used + height, together | keys
    yield together
