"""One loss and out. At tables of three or four sides, the top few of each go on."""

from collections.abc import Hashable, Sequence
from math import ceil

from pydantic import Field

from tournaments.formats.bracket import Elimination, depth_for, first_slots, pair_off, placed
from tournaments.formats.errors import PlanError
from tournaments.formats.interface import FormatOptions, Lineups, Size, by_seed, last_round
from tournaments.formats.model import (
    Bracket,
    Fixture,
    Nobody,
    Placed,
    Plan,
    Seeded,
    Source,
    Stage,
)
from tournaments.formats.ordering import snake_index

ROUNDS_FROM_THE_END = ("Final", "Semi-final", "Quarter-final")


class SingleEliminationOptions(FormatOptions):
    third_place: bool = Field(
        False,
        title="Third-place match",
        description="The losers of the semi-finals play for third place.",
    )
    k: int | None = Field(
        None,
        ge=1,
        le=3,
        title="Going on from each table",
        description="For tables of three or four sides. Left empty, one of three or two of four.",
    )


class SingleElimination(Elimination[SingleEliminationOptions]):
    label = "Single elimination"
    summary = "A knock-out: lose once and you are out. The top seeds get any byes."
    Options = SingleEliminationOptions
    many_sides = True

    def check(self, plan: Plan) -> None:
        sides = plan.table_sides
        if self._going_on(plan) >= sides:
            raise PlanError(
                f"At a table of {sides} sides, at most {sides - 1} can go on.", field="options.k"
            )
        if sides > 2 and self.options(plan).third_place:
            raise PlanError(
                f"A final of {sides} sides settles third place itself, so leave that match out.",
                field="options.third_place",
            )

    def size(self, plan: Plan, entrants: int) -> Size:
        if plan.table_sides > 2:
            tables = _tables_by_round(entrants, plan.table_sides, self._going_on(plan))
            return Size(len(tables), sum(tables), max(tables))
        depth = depth_for(entrants)
        third = self.options(plan).third_place and entrants >= 4
        busiest = max(entrants - 2 ** (depth - 1), 2**depth // 4, 1 + third)
        return Size(depth, entrants - 1 + third, busiest)

    def draw(self, stage: Stage, lineups: Lineups) -> list[Fixture]:
        seeds = [entrant.seed for entrant in by_seed(stage)]
        if stage.fixtures or len(seeds) < 2:
            return []
        if stage.plan.table_sides > 2:
            return _draw_tables(seeds, stage.plan.table_sides, self._going_on(stage.plan))
        depth = depth_for(len(seeds))
        slots = first_slots(seeds)
        fixtures: list[Fixture] = []
        for number in range(1, depth):
            fixtures += (drawn := pair_off(slots, f"W{number}", number, Bracket.WINNERS))
            slots = placed(drawn, 1)
        last = pair_off(slots, "F", depth, Bracket.FINAL)
        if self.options(stage.plan).third_place and len(seeds) >= 4:
            last += pair_off(placed(fixtures[-2:], 2), "T", depth, Bracket.THIRD_PLACE, after=1)
        return fixtures + last

    def walkover(self, plan: Plan, fixture: Fixture) -> int:
        if plan.table_sides > 2 and fixture.bracket is Bracket.WINNERS:
            return self._going_on(plan)
        return 1

    def depth(self, fixture: Fixture) -> int:
        return fixture.round - (fixture.bracket is Bracket.THIRD_PLACE)

    def titles(self, stage: Stage) -> dict[str, str]:
        final = last_round(stage)

        def title(fixture: Fixture) -> str:
            to_go = final - fixture.round
            if fixture.bracket is Bracket.THIRD_PLACE:
                return "Third place"
            if to_go < len(ROUNDS_FROM_THE_END):
                return ROUNDS_FROM_THE_END[to_go]
            if stage.plan.table_sides > 2:
                return f"Round {fixture.round}"
            return f"Round of {2 ** (to_go + 1)}"

        return {fixture.key: title(fixture) for fixture in stage.fixtures}

    def meeting_places(self, plan: Plan, entrants: int) -> list[tuple[Hashable, ...]]:
        if plan.table_sides == 2:
            return super().meeting_places(plan, entrants)
        first_table = {
            source.seeds[0]: fixture.key
            for fixture in _draw_tables(range(entrants), plan.table_sides, self._going_on(plan))
            for source in fixture.sources
            if isinstance(source, Seeded)
        }
        return [(first_table[index],) for index in range(entrants)]

    def _going_on(self, plan: Plan) -> int:
        return self.options(plan).k or plan.table_sides // 2


def _tables_by_round(entrants: int, sides: int, going_on: int) -> list[int]:
    """Worked back from a full final, so that only the first round can have a short table."""
    tables, room = [1], sides
    while room < entrants:
        tables.append(min(room // going_on, ceil((entrants - room) / (sides - going_on))))
        room += tables[-1] * (sides - going_on)
    return tables[::-1]


def _draw_tables(seeds: Sequence[int], sides: int, going_on: int) -> list[Fixture]:
    counts = _tables_by_round(len(seeds), sides, going_on)
    slots: list[Source] = [Seeded((seed,)) for seed in seeds]
    slots += [Nobody()] * (sum(counts[:-1]) * (sides - going_on) + sides - len(seeds))
    fixtures = []
    for number, count in enumerate(counts, 1):
        excused = len(slots) - count * sides
        bracket = Bracket.FINAL if number == len(counts) else Bracket.WINNERS
        drawn = [
            Fixture(f"W{number}-{position}", number, position, tuple(table), bracket=bracket)
            for position, table in enumerate(_seat(slots[excused:], count), 1)
        ]
        fixtures += drawn
        slots = slots[:excused]
        for place in range(1, going_on + 1):
            slots += placed(drawn, place)
    return fixtures


def _seat(slots: Sequence[Source], count: int) -> list[list[Source]]:
    """Snake the slots over the tables, turning a row where that parts old table mates."""
    tables: list[list[Source]] = [[] for _ in range(count)]
    for start in range(0, len(slots), count):
        row = [slots[start + snake_index(start + table, count)] for table in range(count)]
        turned = min(
            (row[turn:] + row[:turn] for turn in range(min(count, 4))),
            key=lambda candidate: sum(map(_reunions, tables, candidate)),
        )
        for table, slot in zip(tables, turned, strict=True):
            table.append(slot)
    return tables


def _reunions(table: list[Source], slot: Source) -> int:
    if not isinstance(slot, Placed):
        return 0
    return sum(isinstance(other, Placed) and other.fixture == slot.fixture for other in table)
