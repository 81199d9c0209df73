"""What the two elimination formats share."""

from collections.abc import Hashable, Sequence

from tournaments.formats.derived import State
from tournaments.formats.interface import Format, Lineups, OptionsT
from tournaments.formats.model import (
    Bracket,
    EntryId,
    Fixture,
    Nobody,
    Placed,
    Plan,
    Seeded,
    Source,
    Stage,
)
from tournaments.formats.ordering import finishers, in_order


def depth_for(entrants: int) -> int:
    """The rounds of a knock-out for this many entries."""
    return (entrants - 1).bit_length()


def seed_order(depth: int) -> list[int]:
    """Seeds from the top of the bracket to the bottom: 1 8 4 5 2 7 3 6."""
    order = [1]
    for _ in range(depth):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def first_slots(seeds: Sequence[int]) -> list[Source]:
    return [
        Seeded((seeds[rank - 1],)) if rank <= len(seeds) else Nobody()
        for rank in seed_order(depth_for(len(seeds)))
    ]


def pair_off(
    slots: Sequence[Source], name: str, number: int, bracket: Bracket, *, after: int = 0
) -> list[Fixture]:
    """Neighbouring slots as the fixtures of round `number`, following `after` others in it."""
    return [
        Fixture(f"{name}-{index}", number, after + index, pair, bracket=bracket)
        for index, pair in enumerate(zip(slots[::2], slots[1::2], strict=True), 1)
    ]


def placed(fixtures: Sequence[Fixture], place: int) -> list[Source]:
    return [Placed(fixture.key, place) for fixture in fixtures]


class Elimination(Format[OptionsT]):
    elimination = True
    drawn_whole = True
    # Those who go out in the same round share a rank, unless the organizer adds tiebreaks.
    default_tiebreaks: tuple[str, ...] = ()

    def depth(self, fixture: Fixture) -> int:
        """How far an entry is sure to have got by reaching this fixture."""
        return fixture.round

    def progress(self, stage: Stage, lineups: Lineups) -> dict[EntryId, tuple[int, ...]]:
        reached: dict[EntryId, tuple[int, ...]] = {}
        for fixture in in_order(stage.fixtures):
            lineup = lineups[fixture.key]
            if lineup.state is State.VOID:
                continue
            depth = self.depth(fixture)
            decides = fixture.bracket in (Bracket.FINAL, Bracket.THIRD_PLACE)
            order = finishers(fixture, lineup) if decides else []
            for entry in lineup.left:
                reached[entry] = (depth, 0)
            for index, side in enumerate(lineup.sides):
                if lineup.state is not State.DONE:
                    standing = 1
                else:
                    standing = len(lineup.sides) - order.index(index) if index in order else 0
                for entry in side or ():
                    reached[entry] = (depth, standing)
        return reached

    def meeting_places(self, plan: Plan, entrants: int) -> list[tuple[Hashable, ...]]:
        depth = depth_for(entrants)
        line = {seed: index for index, seed in enumerate(seed_order(depth))}
        return [
            tuple(line[seed] >> level for level in range(1, depth))
            for seed in range(1, entrants + 1)
        ]
