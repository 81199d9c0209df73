"""Duplicate's scoring: each deal is compared across the tables that held the same cards."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tournaments.formats.derived import DealResult, Lineup, TableResult
from tournaments.formats.interface import Lineups, all_settled
from tournaments.formats.model import EntryId, Stage
from tournaments.formats.ordering import in_order


class Matchpoints(NamedTuple):
    won: float = 0
    possible: float = 0

    @property
    def percentage(self) -> float:
        return round(100 * self.won / self.possible, 4) if self.possible else 0


def compare_deals(stage: Stage, lineups: Lineups) -> list[DealResult]:
    """Only rounds that have ended, because a result tells something about the cards."""
    return [
        deal for number, tables in _ended_rounds(stage, lineups) for deal in _deals(number, tables)
    ]


def total_matchpoints(stage: Stage, lineups: Lineups) -> dict[EntryId, Matchpoints]:
    """A pair that forfeits scores nothing on that round's deals, and its opponents sit out."""
    won: dict[EntryId, float] = defaultdict(float)
    possible: dict[EntryId, float] = defaultdict(float)
    for number, tables in _ended_rounds(stage, lineups):
        deals = list(_deals(number, tables))
        for deal in deals:
            for table in deal.tables:
                for entry, matchpoints in zip(table.entries, table.matchpoints, strict=True):
                    won[entry] += matchpoints
                    possible[entry] += deal.top
        for lineup in tables.values():
            for side in lineup.outcome.forfeits if lineup.outcome else ():
                for entry in lineup.sides[side] or ():
                    possible[entry] += sum(deal.top for deal in deals)
    return {e.id: Matchpoints(won[e.id], possible[e.id]) for e in stage.entrants}


def _ended_rounds(stage: Stage, lineups: Lineups) -> list[tuple[int, Lineups]]:
    rounds: dict[int, dict[str, Lineup]] = defaultdict(dict)
    for fixture in in_order(stage.fixtures):
        rounds[fixture.round][fixture.key] = lineups[fixture.key]
    return [(number, tables) for number, tables in rounds.items() if all_settled(tables)]


def _deals(number: int, tables: Lineups) -> Iterator[DealResult]:
    margins: dict[int, dict[str, float]] = defaultdict(dict)
    for key, lineup in tables.items():
        games = lineup.outcome.games if lineup.outcome else ()
        for deal, (ours, theirs) in enumerate((d for g in games for d in g.deals or ()), 1):
            margins[deal][key] = round(ours - theirs, 6)
    for deal, values in sorted(margins.items()):
        ordered = sorted(values.values())
        top = len(ordered) - 1
        results = []
        for key, value in values.items():
            earned = (bisect_left(ordered, value) + bisect_right(ordered, value) - 1) / 2
            entries = tables[key].entries
            results.append(TableResult(key, entries, (value, 0 - value), (earned, top - earned)))
        yield DealResult(number, deal, top, tuple(results))
