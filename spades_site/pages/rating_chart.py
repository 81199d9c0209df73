"""Where everything goes in the chart of a rating over time.

Positions are percentages, so that the chart fills any width and its text keeps its size.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from math import ceil, floor
from typing import NamedTuple

MOST_POINTS = 400
MOST_DOTS = 40
MOST_GRID_STEPS = 5


class Point(NamedTuple):
    x: float
    y: float


class GridLine(NamedTuple):
    y: float
    rating: int


@dataclass(frozen=True, slots=True)
class Chart:
    points: list[Point]
    dots: list[Point]
    grid: list[GridLine]
    since: datetime
    until: datetime
    matches: int
    first: int
    last: int
    lowest: int
    highest: int


def chart_of(history: Sequence[tuple[datetime, int]], before: int) -> Chart:
    """From the rating `before` the first match, one step a match: a night's play stays legible."""
    ratings = [before, *(rating for _at, rating in history)]
    lowest, highest = min(ratings), max(ratings)
    step = next(s for s in _round_steps() if ceil(highest / s) - lowest // s <= MOST_GRID_STEPS)
    bottom = floor(lowest / step) * step
    top = max(ceil(highest / step) * step, bottom + step)

    def height(rating: int) -> float:
        return round(100 * (top - rating) / (top - bottom), 2)

    last = len(history)
    kept = {*range(0, last, ceil(last / MOST_POINTS)), last}
    kept |= {ratings.index(lowest), ratings.index(highest)}
    points = [Point(round(100 * n / last, 2), height(ratings[n])) for n in sorted(kept)]
    return Chart(
        points=points,
        dots=points[1:] if last <= MOST_DOTS else points[-1:],
        grid=[GridLine(height(rating), rating) for rating in range(bottom, top + 1, step)],
        since=history[0][0],
        until=history[-1][0],
        matches=last,
        first=before,
        last=ratings[-1],
        lowest=lowest,
        highest=highest,
    )


def _round_steps() -> Iterator[int]:
    return (digit * 10**power for power in count(1) for digit in (1, 2, 5))
