"""A stage's facts worked out once, for everything that asks about it."""

from dataclasses import replace
from functools import cached_property

from tournaments.formats.derived import Lineup, State
from tournaments.formats.interface import all_settled, last_round
from tournaments.formats.lineups import Resolver
from tournaments.formats.model import (
    CutTie,
    EntryId,
    Fixture,
    Stage,
)
from tournaments.formats.ordering import in_order
from tournaments.formats.playoffs import Playoff, playoffs_for
from tournaments.formats.ranking import PLAYOFF, Level, Ranking


class StageView:
    """A stage worked out once: its lineups, its ranking and any play-offs for the cut."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.regular = stage.without_playoffs()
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
        return playoffs_for(self.stage, self.ranking)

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
