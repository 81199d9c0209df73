"""Where a bracket's matches and connecting lines go, in pixels."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from django.utils.translation import gettext as _

from tournaments.formats.model import Bracket

# templates/standings/bracket.html draws the inside of a box to these measures.
BOX_WIDTH, CAPTION_HEIGHT, LINE_HEIGHT = 192, 20, 26
COLUMN_GAP, ROW_GAP, MARGIN = 24, 12, 12


@dataclass(frozen=True, slots=True)
class Line:
    """One side of a match. Until it is `known`, its name says where it will come from."""

    name: str
    known: bool = False
    entries: Sequence[int] = ()
    seed: int | None = None
    score: str = ""
    won: bool = False


@dataclass(frozen=True, slots=True)
class Box:
    key: str
    round: int
    bracket: str
    title: str
    caption: str
    lines: Sequence[Line]
    # The key of each match that a side comes from, and the place taken there.
    feeds: Sequence[tuple[str, int]]
    status: str = ""
    live: bool = False
    # A bye, or a match that turned out not to be needed.
    unplayed: bool = False
    match_id: int | None = None

    @property
    def height(self) -> int:
        return CAPTION_HEIGHT + LINE_HEIGHT * len(self.lines)

    @property
    def rows(self) -> list[tuple[int, Line]]:
        return [(CAPTION_HEIGHT + LINE_HEIGHT * n, line) for n, line in enumerate(self.lines)]


@dataclass(frozen=True, slots=True)
class Placement:
    box: Box
    x: int
    y: int

    @property
    def middle(self) -> int:
        return self.y + (CAPTION_HEIGHT + self.box.height) // 2


@dataclass(frozen=True, slots=True)
class Connector:
    """`entries` are those known to have come along it. A `winner`'s is drawn solid."""

    path: str
    winner: bool
    entries: frozenset[int]


@dataclass(frozen=True, slots=True)
class Half:
    name: str
    title: str
    width: int
    height: int
    # The middle of each column, and its round's name.
    headings: list[tuple[int, str]]
    placements: list[Placement]
    connectors: list[Connector]


def lay_out(boxes: Sequence[Box], *, double: bool) -> list[Half]:
    """`boxes` are in order of play. The grand final and its replay end the winners' half."""
    upper = [box for box in boxes if box.bracket != Bracket.LOSERS]
    lower = [box for box in boxes if box.bracket == Bracket.LOSERS]
    halves = (
        ("winners", _("Winners' bracket and final") if double else "", upper),
        ("losers", _("Losers' bracket"), lower),
    )
    return [_half(name, title, part) for name, title, part in halves if part]


def _half(name: str, title: str, boxes: list[Box]) -> Half:
    titles: dict[int, str] = {}
    for box in boxes:
        titles.setdefault(box.round, box.title)
    lefts = {number: MARGIN + n * (BOX_WIDTH + COLUMN_GAP) for n, number in enumerate(titles)}
    tops = _tops(boxes)
    placed = {box.key: Placement(box, lefts[box.round], tops[box.key]) for box in boxes}
    return Half(
        name=name,
        title=title,
        width=max(lefts.values()) + BOX_WIDTH + MARGIN,
        height=max(each.y + each.box.height for each in placed.values()) + MARGIN,
        headings=[(lefts[number] + BOX_WIDTH // 2, text) for number, text in titles.items()],
        placements=list(placed.values()),
        connectors=[
            _connector(placed[key], target, winner=place == 1)
            for target in placed.values()
            for key, place in target.box.feeds
            if key in placed and (place == 1 or len(target.box.lines) > 2)
        ],
    )


def _tops(boxes: list[Box]) -> dict[str, int]:
    """Each match is level with the middle of those whose winners it takes, so none overlap."""
    pitch = max(box.height for box in boxes) + ROW_GAP
    tree = {box.key: box for box in boxes if box.bracket != Bracket.THIRD_PLACE}
    feeders: dict[str, list[str]] = defaultdict(list)
    for box in tree.values():
        feeders[box.key] = [key for key, place in box.feeds if place == 1 and key in tree]
    tops: dict[str, int] = {}
    free = count(MARGIN, pitch)

    def place(key: str) -> int:
        above = [place(feeder) for feeder in feeders[key]]
        tops[key] = (above[0] + above[-1]) // 2 if above else next(free)
        return tops[key]

    fed = {key for keys in feeders.values() for key in keys}
    for key in tree:
        if key not in fed:
            place(key)
    for box in boxes:
        if box.key not in tree:
            beside = [tops[key] for key, other in tree.items() if other.round == box.round]
            tops[box.key] = max(beside) + pitch + ROW_GAP if beside else next(free)
    return tops


def _connector(source: Placement, target: Placement, *, winner: bool) -> Connector:
    start, turn = f"M{source.x + BOX_WIDTH} {source.middle}", target.x - COLUMN_GAP // 2
    path = (
        f"{start}H{turn}V{target.middle}H{target.x}"
        if winner
        else f"{start}L{target.x} {target.middle}"
    )
    return Connector(path, winner, _entries(source.box) & _entries(target.box))


def _entries(box: Box) -> frozenset[int]:
    return frozenset(entry for line in box.lines for entry in line.entries)
