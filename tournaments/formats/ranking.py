"""Putting a stage's entries in order: by points, and then through the tiebreaks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from tournaments.formats.interface import Lineups, by_seed
from tournaments.formats.ledger import keep_ledger
from tournaments.formats.matchpoints import total_matchpoints
from tournaments.formats.model import EntryId, Stage
from tournaments.formats.opposition import Opposition
from tournaments.formats.registry import format_of
from tournaments.formats.tiebreaks import TIEBREAKS

PLAYOFF = "playoff"


@dataclass(slots=True)
class Step:
    """One tiebreak tried on one entry. Without a value, it was skipped."""

    name: str
    tied: Sequence[EntryId]
    value: float | None


@dataclass(slots=True)
class Level:
    """Entries that nothing separates, in seed order."""

    entries: list[EntryId]
    decided_by: str | None = None


@dataclass(slots=True)
class Standing:
    """An entry's place before any tiebreak. Greater is better."""

    counted: bool
    merit: tuple[float, ...]
    steps: list[Step] = field(default_factory=list)


class Ranking:
    """The order of a stage without its play-offs, and how it was reached."""

    def __init__(self, stage: Stage, lineups: Lineups) -> None:
        self.stage = stage
        self.format = format_of(stage.plan)
        self.tiebreaks = stage.plan.tiebreaks or self.format.default_tiebreaks
        self.ledger = keep_ledger(stage, lineups)
        self.field = Opposition(stage, self.format, lineups, self.ledger)
        self.matchpoints = total_matchpoints(stage, lineups) if self.format.same_deals else {}
        self._progress = self.format.progress(stage, lineups)
        self.standings = {
            e.id: Standing(not (e.disqualified or e.annulled), self._merit(e.id))
            for e in stage.entrants
        }
        group_of = self.format.groups(stage)
        members = defaultdict(list)
        for entrant in by_seed(stage):
            members[group_of.get(entrant.id)].append(entrant.id)
        self.groups: dict[int | None, list[Level]] = {
            group: list(self._order(members[group]))
            for group in sorted(members, key=lambda group: (group is None, group))
        }

    def points(self, entry: EntryId) -> float:
        record = self.ledger[entry]
        if self.format.same_deals:
            return round(self.matchpoints[entry].percentage + record.entrant.adjustment, 4)
        return record.points

    def _merit(self, entry: EntryId) -> tuple[float, ...]:
        if self.format.elimination:
            return self._progress.get(entry, (0,))
        if self.format.ranks_by_wins:
            return (self.ledger[entry].wins + self.ledger[entry].entrant.adjustment,)
        return (self.points(entry),)

    def _order(self, entries: list[EntryId]) -> Iterator[Level]:
        def key(entry: EntryId) -> tuple[bool, tuple[float, ...]]:
            return self.standings[entry].counted, self.standings[entry].merit

        for _, tied in groupby(sorted(entries, key=key, reverse=True), key):
            yield from self._separate(list(tied), self.tiebreaks, None)

    def _separate(
        self, tied: list[EntryId], names: Sequence[str], last: str | None
    ) -> Iterator[Level]:
        if len(tied) == 1 or not names:
            yield Level(tied, last if len(tied) == 1 else None)
            return
        name, tiebreak = names[0], TIEBREAKS[names[0]]
        found = ((entry, tiebreak.value(self.field, entry, tied)) for entry in tied)
        values = {entry: value for entry, value in found if value is not None}
        skipped = len(values) < len(tied)
        for entry in tied:
            self.standings[entry].steps.append(Step(name, tied, None if skipped else values[entry]))
        if skipped or len(set(values.values())) == 1:
            yield from self._separate(tied, names[1:], last)
            return
        ordered = sorted(tied, key=values.__getitem__, reverse=not tiebreak.lower_wins)
        for _, still in groupby(ordered, values.__getitem__):
            yield from self._separate(
                list(still), names if tiebreak.among_tied else names[1:], name
            )
