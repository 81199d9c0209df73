"""Who goes on to the next stage, and with which seed."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tournaments.formats.model import EntryId, Plan, Stage
from tournaments.formats.playoffs import StageView
from tournaments.formats.registry import format_of
from tournaments.formats.tiebreaks import game_points

# How many seeds an entry may move, among those that took the same place in their groups.
REACH = 8
PASSES = 6


class Qualifier(NamedTuple):
    place: int
    # Negated, so that sorting puts the best first. Groups differ in size, so these are means.
    form: tuple[float, ...]
    seed: int
    entry: EntryId
    group: int | None


def qualifiers(stage: Stage, next_plan: Plan) -> list[EntryId]:
    """In seed order: group winners, then runners-up, and so on."""
    view = StageView(stage)
    ledger, lots = view.ranking.ledger, view.ranking.field.lots
    going_on = []
    for group, levels in view.groups.items():
        ordered = [
            entry
            for level in levels
            for entry in sorted(level.entries, key=lots.__getitem__)
            if ledger[entry].entrant.withdrawal_order is None
        ]
        through = set(ordered[: stage.plan.advance])
        # The lot says who goes on, but those level with each other keep their order of seeding.
        entries = [entry for level in levels for entry in level.entries if entry in through]
        for place, entry in enumerate(entries):
            record = ledger[entry]
            tallies = [t for game, side in record.games() if (t := game_points(game, side))]
            margin = sum(tally.own - tally.theirs for tally in tallies)
            turns = max(1, len(record.turns))
            form = (-record.points / turns, -margin / turns)
            going_on.append(Qualifier(place, form, record.entrant.seed, entry, group))
    going_on.sort()
    if len(view.groups) > 1 and len(going_on) > 2:
        _part_group_mates(going_on, format_of(next_plan).meeting_places(next_plan, len(going_on)))
    return [qualifier.entry for qualifier in going_on]


def _part_group_mates(seeded: list[Qualifier], places: Sequence[tuple[Hashable, ...]]) -> None:
    """Exchange seeds for as long as that puts a meeting of group mates off."""
    present: Counter[tuple[int | None, int, Hashable]] = Counter()

    def move(index: int, step: int) -> int:
        """Seat or unseat an entry, and give the change in cost. Sooner meetings cost far more."""
        cost = 0
        for level, place in enumerate(places[index]):
            cell = (seeded[index].group, level, place)
            cost = cost * len(seeded) + min(present[cell], present[cell] + step)
            present[cell] += step
        return cost * step

    def exchange(first: int, second: int) -> int:
        change = move(first, -1) + move(second, -1)
        seeded[first], seeded[second] = seeded[second], seeded[first]
        return change + move(first, 1) + move(second, 1)

    def improve(index: int) -> bool:
        move(index, -1)
        if not move(index, 1):
            return False
        for distance in range(1, REACH + 1):
            for other in (index + distance, index - distance):
                # Group winners keep the seeds that they earned.
                if 0 <= other < len(seeded) and seeded[other].place == seeded[index].place > 0:
                    if exchange(index, other) < 0:
                        return True
                    exchange(index, other)
        return False

    for index in range(len(seeded)):
        move(index, 1)
    for _ in range(PASSES):
        if not sum(map(improve, range(len(seeded)))):
            break
