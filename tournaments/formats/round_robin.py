"""Everyone meets everyone in their group."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from math import ceil

from pydantic import Field

from tournaments.formats.errors import PlanError
from tournaments.formats.interface import Format, FormatOptions, Lineups, Size, by_seed
from tournaments.formats.model import EntryId, Fixture, Plan, Seeded, Stage
from tournaments.formats.ordering import circle, snake, snake_index

MAX_GROUP = 64

# A round, a group and the two seeds that meet.
Meeting = tuple[int, int | None, int, int]


class RoundRobinOptions(FormatOptions):
    groups: int = Field(
        1,
        ge=1,
        le=2048,
        title="Groups",
        description="Entries are dealt into groups by seed, and meet only their own group.",
    )
    cycles: int = Field(
        1, ge=1, le=12, title="Meetings", description="How many times each two entries meet."
    )


class RoundRobin(Format[RoundRobinOptions]):
    label = "Round robin"
    summary = "Everyone plays everyone, in one table or in groups."
    Options = RoundRobinOptions
    drawn_whole = True
    can_annul = True

    def size(self, plan: Plan, entrants: int) -> Size:
        options = self.options(plan)
        fewest, most = ceil(entrants / MAX_GROUP), entrants // 2
        if not fewest <= options.groups <= most:
            need = "one group" if most == 1 else f"at least {fewest} and at most {most} groups"
            raise PlanError(
                f"A group holds 2 to {MAX_GROUP} entries, so {entrants} entries need {need}, "
                f"not {options.groups}.",
                field="options.groups",
            )
        sizes = [len(group) for group in snake(range(entrants), options.groups)]
        return Size(
            rounds=options.cycles * max(size - 1 + size % 2 for size in sizes),
            matches=options.cycles * sum(size * (size - 1) // 2 for size in sizes),
            tables=sum(size // 2 for size in sizes),
        )

    def draw(self, stage: Stage, lineups: Lineups) -> list[Fixture]:
        meetings = _late_meetings(stage) if stage.fixtures else self._meetings(stage)
        positions: Counter[int] = Counter()
        for fixture in stage.fixtures:
            positions[fixture.round] = max(positions[fixture.round], fixture.position)
        fixtures = []
        for number, group, first, second in sorted(meetings, key=lambda meeting: meeting[0]):
            positions[number] += 1
            position = positions[number]
            sources = (Seeded((first,)), Seeded((second,)))
            fixtures.append(Fixture.in_round(number, position, sources, group=group))
        return fixtures

    def all_drawn(self, stage: Stage, lineups: Lineups) -> bool:
        return super().all_drawn(stage, lineups) and not any(_late_meetings(stage))

    def group_count(self, plan: Plan) -> int:
        return self.options(plan).groups

    def groups(self, stage: Stage) -> dict[EntryId, int]:
        if stage.fixtures:
            drawn = {seed: f.group for f in stage.fixtures for seed in f.seeds if f.group}
            return {e.id: drawn[e.seed] for e in stage.entrants if e.seed in drawn}
        count = self._groups_for(stage.plan, len(stage.entrants))
        if count == 1:
            return {}
        return {e.id: snake_index(index, count) + 1 for index, e in enumerate(by_seed(stage))}

    def meeting_places(self, plan: Plan, entrants: int) -> list[tuple[Hashable, ...]]:
        count = self._groups_for(plan, entrants)
        return [(snake_index(index, count),) for index in range(entrants)]

    def admits_late_entry(self, stage: Stage, lineups: Lineups) -> bool:
        return len(_newcomers(stage)) < len(_open_groups(stage))

    def _groups_for(self, plan: Plan, entrants: int) -> int:
        # Withdrawals can leave a later stage with fewer entries than were planned for.
        return max(1, min(self.group_count(plan), entrants // 2))

    def _meetings(self, stage: Stage) -> Iterator[Meeting]:
        seeds = [entrant.seed for entrant in by_seed(stage)]
        count = self._groups_for(stage.plan, len(seeds))
        cycles = self.options(stage.plan).cycles
        for group, members in enumerate(snake(seeds, count), 1):
            rounds = circle(len(members)) if len(members) > 1 else []
            for index, pairs in enumerate(rounds * cycles):
                for pair in pairs:
                    first, second = reversed(pair) if index // len(rounds) % 2 else pair
                    yield index + 1, group if count > 1 else None, members[first], members[second]


def _newcomers(stage: Stage) -> list[int]:
    drawn = {seed for fixture in stage.fixtures for seed in fixture.seeds}
    return [entrant.seed for entrant in by_seed(stage) if entrant.seed not in drawn]


def _open_groups(stage: Stage) -> dict[int | None, dict[int, int]]:
    """Who sits out each round, in the odd groups where none has played since sitting out."""
    seated: dict[int | None, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    begun: dict[int, int] = {}
    for fixture in stage.fixtures:
        for seed in fixture.seeds:
            seated[fixture.group][fixture.round].add(seed)
            if fixture.pinned or fixture.outcome:
                begun[seed] = max(begun.get(seed, 0), fixture.round)
    found = {}
    for group, rounds in seated.items():
        members = set().union(*rounds.values())
        out = {number: min(members - seeds) for number, seeds in rounds.items() if members - seeds}
        if out and all(begun.get(seed, 0) < number for number, seed in out.items()):
            found[group] = out
    return found


def _late_meetings(stage: Stage) -> Iterator[Meeting]:
    """A late entry meets whoever would have sat out."""
    if newcomers := _newcomers(stage):
        for seed, (group, out) in zip(newcomers, _open_groups(stage).items(), strict=False):
            for number, other in out.items():
                yield (number, group, seed, other) if number % 2 else (number, group, other, seed)
