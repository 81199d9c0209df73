"""Matches that settle a tie at the cut, where the organizer prefers them to the lot."""

import hashlib
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from tournaments.formats.derived import Lineup, State
from tournaments.formats.interface import all_settled, last_round
from tournaments.formats.lineups import Resolver, in_order
from tournaments.formats.model import (
    CutTie,
    EntryId,
    Fixture,
    Nobody,
    Placed,
    Seeded,
    Source,
    Stage,
)
from tournaments.formats.ranking import PLAYOFF, Level, Ranking


@dataclass(frozen=True, slots=True)
class Playoff:
    """A knock-out among the tied, which stops when `survivors` fit the places left."""

    group: int | None
    level: Level
    fixtures: tuple[Fixture, ...]
    survivors: tuple[Source, ...]


class StageView:
    """A stage worked out once: its lineups, its ranking and any play-offs for the cut."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.regular = replace(stage, fixtures=tuple(f for f in stage.fixtures if not f.playoff))
        self._resolver = Resolver(stage)
        self.format = self._resolver.format
        for fixture in in_order(self.regular.fixtures):
            self._resolver.add(fixture)
        self.regular_lineups = dict(self._resolver.lineups)

    @cached_property
    def regular_is_over(self) -> bool:
        lineups = self.regular_lineups
        return all_settled(lineups) and self.format.all_drawn(self.regular, lineups)

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.regular, self.regular_lineups)

    @cached_property
    def playoffs(self) -> list[Playoff]:
        plan = self.stage.plan
        if plan.cut_tie is not CutTie.PLAYOFF or not plan.advance or not self.regular_is_over:
            return []
        found = []
        positions: Counter[int] = Counter()
        first_round = last_round(self.regular) + 1
        # Whoever withdraws from a play-off forfeits in it, and the others do not start again.
        already_drawn = {s for f in self.stage.fixtures if f.playoff for s in f.sources}
        for group, levels in self.ranking.groups.items():
            places = plan.advance
            for level in levels:
                entrants = [self.ranking.ledger[entry].entrant for entry in level.entries]
                seeds = [
                    e.seed
                    for e in entrants
                    if e.withdrawal_order is None or Seeded((e.seed,)) in already_drawn
                ]
                if 0 < places < len(seeds):
                    drawn = _knock_out(
                        seeds, places, plan.table_sides, group, first_round, positions
                    )
                    found.append(Playoff(group, level, *drawn))
                places -= len(seeds)
        return found

    @cached_property
    def lineups(self) -> dict[str, Lineup]:
        """A play-off for a tie that a correction has since undone is void, unless it has begun."""
        lineups = self._resolver.lineups
        for fixture in in_order(f for f in self.stage.fixtures if f.playoff):
            if fixture.key in self.wanted or fixture.pinned:
                self._resolver.add(fixture)
            else:
                lineups[fixture.key] = Lineup(((),) * len(fixture.sources), State.VOID)
        return lineups

    @cached_property
    def wanted(self) -> dict[str, Fixture]:
        return {f.key: f for playoff in self.playoffs for f in playoff.fixtures}

    def undrawn_playoffs(self) -> list[Fixture]:
        # Play-offs for earlier ties keep their rounds, so new ones go after them.
        taken = last_round(self.stage) - last_round(self.regular)
        return [
            replace(fixture, round=fixture.round + taken)
            for key, fixture in self.wanted.items()
            if key not in self.lineups
        ]

    @cached_property
    def groups(self) -> dict[int | None, list[Level]]:
        """The ranking's levels, with those that a finished play-off settled split in two."""
        groups = dict(self.ranking.groups)
        for playoff in self.playoffs:
            if any(fixture.key not in self.lineups for fixture in playoff.fixtures):
                continue
            sides = [self._resolver.side(source) for source in playoff.survivors]
            if None in sides:
                continue
            through = {entry for side in sides for entry in side or ()}
            parts: list[list[EntryId]] = [
                [entry for entry in playoff.level.entries if (entry in through) is won]
                for won in (True, False)
            ]
            levels = groups[playoff.group] = list(groups[playoff.group])
            index = levels.index(playoff.level)
            levels[index : index + 1] = [Level(part, PLAYOFF) for part in parts if part]
        return groups


def _knock_out(
    seeds: list[int],
    places: int,
    sides: int,
    group: int | None,
    number: int,
    positions: Counter[int],
) -> tuple[tuple[Fixture, ...], tuple[Source, ...]]:
    """The lowest seeds play first. The keys name the tie, so another tie gets other fixtures."""
    name = hashlib.sha256(repr((seeds, places)).encode()).hexdigest()[:8]
    slots: list[Source] = [Seeded((seed,)) for seed in seeds]
    fixtures: list[Fixture] = []
    while len(slots) > places:
        winners: list[Source] = []
        while len(slots) > 1 and (excess := len(slots) + len(winners) - places) > 0:
            slots, table = slots[:-sides], slots[-sides:]
            key = f"P{name}-{len(fixtures) + 1}"
            positions[number] += 1
            sources = (*table, *[Nobody()] * (sides - len(table)))
            fixtures.append(Fixture(key, number, positions[number], sources, group, playoff=True))
            kept = max(1, len(table) - excess)
            winners[:0] = [Placed(key, place) for place in range(1, kept + 1)]
        slots += winners
        number += 1
    return tuple(fixtures), tuple(slots)
