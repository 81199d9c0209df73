"""Standings of one stage, and of a whole tournament."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from tournaments.formats.derived import DealResult, Row
from tournaments.formats.drawing import is_complete
from tournaments.formats.explaining import Names, name_of, reason, working
from tournaments.formats.matchpoints import compare_deals
from tournaments.formats.model import EntryId, Stage
from tournaments.formats.ranking import Ranking
from tournaments.formats.stage_view import StageView
from tournaments.formats.tiebreaks import TIEBREAKS


def rank(stage: Stage, names: Names | None = None, *, explain: bool = True) -> list[Row]:
    """Group by group, best first. Without `explain` the rows have no reason and no working."""
    view = StageView(stage)
    rows: list[Row] = []
    for group, levels in view.groups.items():
        table: list[Row] = []
        for level in levels:
            place = len(table) + 1
            table += [_row(view.ranking, e, place, group, level.decided_by) for e in level.entries]
        rows += _explained(view.ranking, table, names or {}) if explain else table
    return rows


def overall(
    stages: Sequence[Stage], names: Names | None = None, *, explain: bool = True
) -> list[Row]:
    """By last stage reached, then rank there. Until a second stage begins, groups are kept."""
    begun = [(number, stage) for number, stage in enumerate(stages, 1) if stage.entrants]
    if len(begun) == 1:
        return rank(begun[0][1], names, explain=explain)
    disqualified = {e.id for stage in stages for e in stage.entrants if e.disqualified}
    last: dict[EntryId, Row] = {}
    followers: dict[EntryId, EntryId] = {}
    for number, stage in begun:
        rows = rank(stage, names, explain=explain)
        last.update((row.entry, replace(row, stage=number)) for row in rows)
        followers.update((a.entry, b.entry) for a, b in pairwise(rows) if a.group == b.group)

    def key(row: Row) -> tuple[bool, int, int]:
        return row.entry in disqualified, -row.stage, row.rank

    ordered = sorted(last.values(), key=key)
    for index, (upper, lower) in enumerate(pairwise(ordered) if explain else ()):
        if followers.get(upper.entry) != lower.entry or key(upper)[:2] != key(lower)[:2]:
            other = name_of(names or {}, lower.entry)
            ordered[index] = replace(upper, reason=_across(key(upper), key(lower), other))
    final: list[Row] = []
    for _, level in groupby(ordered, key):
        place = len(final) + 1
        final += [replace(row, rank=place, group=None) for row in level]
    return [*final[:-1], replace(final[-1], reason="")] if final else []


def champion(stages: Sequence[Stage]) -> EntryId | None:
    """The one entry ranked first once the last stage is over, unless everyone withdrew."""
    if not stages or not is_complete(stages[-1]):
        return None
    if all(entrant.withdrawn for entrant in stages[-1].entrants):
        return None
    first = [row.entry for row in rank(stages[-1], explain=False) if row.rank == 1]
    return first[0] if len(first) == 1 else None


def deal_results(stage: Stage) -> list[DealResult]:
    """Every duplicate deal of the rounds that have ended, with every table's result."""
    view = StageView(stage)
    return compare_deals(view.regular, view.regular_lineups)


def _row(
    ranking: Ranking, entry: EntryId, place: int, group: int | None, decided_by: str | None
) -> Row:
    record = ranking.ledger[entry]
    scored, conceded = record.game_points()
    tried = {step.name: step.value for step in reversed(ranking.standings[entry].steps)}
    values = {}
    for name in ranking.tiebreaks:
        value = tried.get(name)
        if value is None:
            value = TIEBREAKS[name].value(ranking.field, entry, (entry,))
        values[name] = None if value is None else _plain(value)
    return Row(
        rank=place,
        group=group,
        entry=entry,
        played=record.wins + record.draws + record.losses,
        wins=record.wins,
        draws=record.draws,
        losses=record.losses,
        points=_plain(ranking.points(entry)),
        points_for=_plain(scored),
        points_against=_plain(conceded),
        tiebreaks=values,
        decided_by=decided_by,
        matchpoints=ranking.matchpoints[entry].won if ranking.matchpoints else None,
    )


def _plain(value: float) -> float:
    """Whole numbers as integers, so that they print without a decimal point."""
    return int(value) if value == int(value) else round(value, 4)


def _explained(ranking: Ranking, table: list[Row], names: Names) -> list[Row]:
    reasons = [
        reason(ranking, names, upper.entry, lower.entry, level=upper.rank == lower.rank)
        for upper, lower in pairwise(table)
    ]
    return [
        replace(
            row,
            reason=why,
            working={name: working(ranking, names, row.entry, name) for name in ranking.tiebreaks},
        )
        for row, why in zip(table, [*reasons, ""], strict=True)
    ]


def _across(upper: tuple[bool, int, int], lower: tuple[bool, int, int], other: str) -> str:
    """Why one row is above another that it was not next to in a stage's own table."""
    if upper[0] != lower[0]:
        return f"Above {other}, who was disqualified."
    if upper[1] != lower[1]:
        return f"Above {other}, having reached a later stage."
    if upper[2] != lower[2]:
        return f"Above {other}, having ranked higher in stage {-upper[1]}."
    return f"Level with {other}, who had the same rank in stage {-upper[1]}."
