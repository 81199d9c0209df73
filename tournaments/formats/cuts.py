"""Who goes on to the next stage, and with which seed."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tournaments.formats.model import EntryId, Plan, Stage
from tournaments.formats.registry import format_of
from tournaments.formats.stage_view import StageView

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
            if not ledger[entry].entrant.withdrawn
        ]
        through = set(ordered[: stage.plan.advance])
        # The lot says who goes on, but those level with each other keep their order of seeding.
        entries = [entry for level in levels for entry in level.entries if entry in through]
        for place, entry in enumerate(entries):
            record = ledger[entry]
            scored, conceded = record.game_points()
            turns = max(1, len(record.turns))
            form = (-record.points / turns, (conceded - scored) / turns)
            going_on.append(Qualifier(place, form, record.entrant.seed, entry, group))
    going_on.sort()
    if len(view.groups) > 1 and len(going_on) > 2:
        places = format_of(next_plan).meeting_places(next_plan, len(going_on))
        Seeding(going_on, places).part_group_mates()
    return [qualifier.entry for qualifier in going_on]


class Seeding:
    """Exchanges seeds for as long as that puts a meeting of group mates off."""

    def __init__(self, seeded: list[Qualifier], places: Sequence[tuple[Hashable, ...]]) -> None:
        self._seeded = seeded
        self._places = places
        self._present: Counter[tuple[int | None, int, Hashable]] = Counter()
        for index in range(len(seeded)):
            self._move(index, 1)

    def part_group_mates(self) -> None:
        for _ in range(PASSES):
            if not sum(map(self._improve, range(len(self._seeded)))):
                break

    def _improve(self, index: int) -> bool:
        seeded = self._seeded
        self._move(index, -1)
        # Group winners keep the seeds that they earned.
        if not self._move(index, 1) or seeded[index].place == 0:
            return False
        for distance in range(1, REACH + 1):
            for other in (index + distance, index - distance):
                if 0 <= other < len(seeded) and seeded[other].place == seeded[index].place:
                    if self._exchange(index, other) < 0:
                        return True
                    self._exchange(index, other)
        return False

    def _exchange(self, first: int, second: int) -> int:
        change = self._move(first, -1) + self._move(second, -1)
        self._seeded[first], self._seeded[second] = self._seeded[second], self._seeded[first]
        return change + self._move(first, 1) + self._move(second, 1)

    def _move(self, index: int, step: int) -> int:
        """Seat or unseat an entry, and give the change in cost. Sooner meetings cost far more."""
        cost = 0
        for level, place in enumerate(self._places[index]):
            cell = (self._seeded[index].group, level, place)
            cost = cost * len(self._seeded) + self._present[cell] + min(0, step)
            self._present[cell] += step
        return cost * step
