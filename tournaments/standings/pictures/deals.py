"""A duplicate round's deals, each with every table's result."""

from dataclasses import dataclass

from tournaments import formats
from tournaments.events.models import Stage
from tournaments.matches.state import read_stage


@dataclass(frozen=True, slots=True)
class PairResult:
    entry: int
    name: str
    value: float
    matchpoints: float


@dataclass(frozen=True, slots=True)
class TableLine:
    match_id: int
    table: int | None
    pairs: list[PairResult]


@dataclass(frozen=True, slots=True)
class Deal:
    number: int
    top: int
    tables: list[TableLine]


def deals(stage: Stage, round_number: int) -> list[Deal]:
    """Empty until the round has ended. The best result with the first side's cards leads."""
    state = read_stage(stage.tournament, stage)
    names = dict(stage.tournament.entries.values_list("pk", "name"))

    def line(result: formats.TableResult) -> TableLine:
        figures = zip(result.entries, result.values, result.matchpoints, strict=True)
        pairs = [PairResult(entry, names[entry], value, won) for entry, value, won in figures]
        match = state.matches[result.fixture]
        return TableLine(match.id, match.table, pairs)

    return [
        Deal(
            deal.deal, deal.top, [line(t) for t in sorted(deal.tables, key=lambda t: -t.values[0])]
        )
        for deal in formats.deal_results(state.facts)
        if deal.round == round_number
    ]
