"""A round robin's groups, each as a grid of everyone against everyone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.events.models import Entry, Stage
from tournaments.matches.models import Match
from tournaments.standings.pictures.meetings import Verdict, read_meetings, verdict
from tournaments.standings.selectors import standings_of


@dataclass(frozen=True, slots=True)
class CrossRow:
    entry: Entry
    points: float
    # For each column, every meeting with that entry and its round. None on the diagonal.
    cells: list[list[tuple[int, Verdict]] | None]


@dataclass(frozen=True, slots=True)
class CrossTable:
    group: int | None
    rows: list[CrossRow]


def cross_tables(stage: Stage, groups: Sequence[int] = ()) -> list[CrossTable]:
    """These groups, or with none the whole stage, each in the order of its standings."""
    matches = Match.objects.filter(round__stage=stage)
    matches = matches.filter(group__in=groups) if groups else matches
    met: dict[tuple[int, int], list[tuple[int, Verdict]]] = defaultdict(list)
    members: dict[int | None, set[int]] = defaultdict(set)
    for meeting in read_meetings(matches):
        pair = [entry for side in meeting.sides for entry in side]
        members[meeting.group].update(pair)
        for side, own in enumerate(pair if len(pair) == 2 else ()):
            met[own, pair[1 - side]].append((meeting.round, verdict(meeting, side)))
    ranked = standings_of(stage.tournament, stage.number).rows
    order = {row["entry"]["id"]: place for place, row in enumerate(ranked)}
    points = {row["entry"]["id"]: row["points"] for row in ranked}
    entries = Entry.objects.in_bulk([entry for ids in members.values() for entry in ids])

    def table(group: int | None) -> CrossTable:
        ids = sorted(members[group], key=lambda entry: (order.get(entry, len(order)), entry))
        rows = [
            CrossRow(
                entries[own],
                points.get(own, 0),
                [None if other == own else met[own, other] for other in ids],
            )
            for own in ids
        ]
        return CrossTable(group, rows)

    return [table(group) for group in sorted(members, key=lambda group: group or 0)]
