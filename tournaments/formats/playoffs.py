"""Matches that settle a tie at the cut, where the organizer prefers them to the lot."""

import hashlib
from collections import Counter
from dataclasses import dataclass

from tournaments.formats.interface import last_round
from tournaments.formats.model import (
    Fixture,
    Nobody,
    Placed,
    Seeded,
    Source,
    Stage,
)
from tournaments.formats.ranking import Level, Ranking


@dataclass(frozen=True, slots=True)
class Playoff:
    """A knock-out among the tied, which stops when `survivors` fit the places left."""

    group: int | None
    level: Level
    fixtures: tuple[Fixture, ...]
    survivors: tuple[Source, ...]


def playoffs_for(stage: Stage, ranking: Ranking) -> list[Playoff]:
    """One for each group in which the cut falls among entries that are level."""
    plan = stage.plan
    found = []
    positions: Counter[int] = Counter()
    first_round = last_round(ranking.stage) + 1
    # Whoever withdraws from a play-off forfeits in it, and the others do not start again.
    already_drawn = {s for f in stage.fixtures if f.playoff for s in f.sources}
    for group, levels in ranking.groups.items():
        places = plan.advance or 0
        for level in levels:
            entrants = [ranking.ledger[entry].entrant for entry in level.entries]
            seeds = [
                e.seed for e in entrants if not e.withdrawn or Seeded((e.seed,)) in already_drawn
            ]
            if 0 < places < len(seeds):
                drawn = _knock_out(seeds, places, plan.table_sides, group, first_round, positions)
                found.append(Playoff(group, level, *drawn))
            places -= len(seeds)
    return found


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
