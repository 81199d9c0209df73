"""The organizer pairs each round."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil, isfinite

from pydantic import Field

from tournaments.formats.errors import PairingError, WrongMomentError
from tournaments.formats.interface import (
    Format,
    FormatOptions,
    Lineups,
    Size,
    active,
    all_settled,
    last_round,
)
from tournaments.formats.model import Bye, EntryId, Fixture, Nobody, Plan, Seeded, Source, Stage


class ManualOptions(FormatOptions):
    rounds: int = Field(
        5, ge=1, le=200, title="Rounds", description="The stage ends after this many rounds."
    )


class Manual(Format[ManualOptions]):
    label = "Paired by hand"
    summary = "You choose who plays whom in each round, and the standings keep themselves."
    Options = ManualOptions
    paired_by_hand = True
    many_sides = True
    counts_absences = True

    def size(self, plan: Plan, entrants: int) -> Size:
        rounds = self.options(plan).rounds
        tables = ceil((entrants - 1) / plan.table_sides)
        return Size(rounds, rounds * tables, tables)

    def draw(self, stage: Stage, lineups: Lineups) -> list[Fixture]:
        return []

    def all_drawn(self, stage: Stage, lineups: Lineups) -> bool:
        rounds = self.options(stage.plan).rounds
        return stage.closed or last_round(stage) >= rounds or len(active(stage)) < 2

    def admits_late_entry(self, stage: Stage, lineups: Lineups) -> bool:
        return not self.all_drawn(stage, lineups)

    def pair(
        self,
        stage: Stage,
        lineups: Lineups,
        matches: Sequence[Sequence[EntryId]],
        byes: Mapping[EntryId, Bye],
    ) -> list[Fixture]:
        number = last_round(stage) + 1
        if self.all_drawn(stage, lineups):
            raise WrongMomentError("This stage has no rounds left to pair.")
        if not all_settled(lineups):
            raise WrongMomentError(f"Round {number - 1} needs all its results first.")
        _check_round(stage, matches, byes)
        seeded = {entrant.id: Seeded((entrant.seed,)) for entrant in stage.entrants}
        fixtures = []
        for position, match in enumerate(matches, 1):
            empty: list[Source] = [Nobody()] * (stage.plan.table_sides - len(match))
            sources = (*(seeded[entry] for entry in match), *empty)
            fixtures.append(Fixture.in_round(number, position, sources))
        for position, (entry, bye) in enumerate(byes.items(), len(matches) + 1):
            fixtures.append(Fixture.in_round(number, position, (seeded[entry],), bye=bye))
        return fixtures


def _check_round(
    stage: Stage, matches: Sequence[Sequence[EntryId]], byes: Mapping[EntryId, Bye]
) -> None:
    if not matches and not byes:
        raise PairingError("A round needs at least one match or bye.")
    sides = stage.plan.table_sides
    # Online, bots make up a short table.
    fewest = 2 if stage.plan.online else sides
    for number, match in enumerate(matches, 1):
        if not fewest <= len(match) <= sides:
            raise PairingError(
                f"A table seats {sides} entries, and match {number} has {len(match)}."
            )
    entrants = {entrant.id: entrant for entrant in stage.entrants}
    for entry, times in Counter([*(e for match in matches for e in match), *byes]).items():
        if entry not in entrants:
            raise PairingError(f"Entry {entry} is not in this stage.")
        if entrants[entry].withdrawn:
            raise PairingError(f"Entry {entry} has withdrawn.")
        if times > 1:
            raise PairingError(f"Entry {entry} is in this round more than once.")
    for entry, bye in byes.items():
        if bye.points is not None and not (isfinite(bye.points) and bye.points >= 0):
            raise PairingError(f"The bye for entry {entry} must be worth 0 points or more.")
