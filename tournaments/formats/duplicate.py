"""Every table plays the same deals, and pairs are compared with those who held their cards."""

from typing import Literal

from pydantic import Field

from tournaments.formats.errors import PlanError
from tournaments.formats.interface import Format, FormatOptions, Lineups, Size, by_seed
from tournaments.formats.model import Fixture, Plan, Seeded, Stage
from tournaments.formats.ordering import snake

MAX_SECTION = 64
LARGEST_USUAL_HOWELL = 12

Rounds = list[list[tuple[int, int]]]


class DuplicateOptions(FormatOptions):
    deals: int = Field(
        4, ge=1, le=32, title="Deals a round", description="Played at every table in each round."
    )
    movement: Literal["auto", "howell", "mitchell"] = Field(
        "auto",
        title="Movement",
        description="In a Howell every pair meets every other. In a Mitchell, half the pairs "
        f"stay put and meet the other half. Auto is a Howell up to {LARGEST_USUAL_HOWELL} pairs.",
    )
    rounds: int | None = Field(
        None,
        ge=1,
        le=MAX_SECTION - 1,
        title="Rounds",
        description="Stop after this many. Left empty, the whole movement is played.",
    )


class Duplicate(Format[DuplicateOptions]):
    label = "Duplicate"
    summary = "Every table plays the same deals, so skill counts and the cards do not. Online only."
    Options = DuplicateOptions
    drawn_whole = True
    same_deals = True

    def check(self, plan: Plan) -> None:
        super().check(plan)
        if not plan.online:
            raise PlanError(
                "Duplicate is played online only. At real tables, try a round robin or a Swiss.",
                field="format",
            )
        if plan.best_of != 1:
            raise PlanError(
                "A duplicate match is one set of deals. For longer matches, play more deals.",
                field="best_of",
            )

    def size(self, plan: Plan, entrants: int) -> Size:
        options = self.options(plan)
        if not 4 <= entrants <= MAX_SECTION:
            raise PlanError(
                f"Duplicate needs 4 to {MAX_SECTION} entries, and this stage has {entrants}.",
                field="entries",
            )
        whole = len(_movement(options, entrants))
        rounds = options.rounds or whole
        if rounds > whole:
            raise PlanError(
                f"This movement has at most {whole} rounds for {entrants} entries, not {rounds}.",
                field="options.rounds",
            )
        return Size(rounds, rounds * (entrants // 2), entrants // 2, deals=options.deals)

    def draw(self, stage: Stage, lineups: Lineups) -> list[Fixture]:
        seeds = [entrant.seed for entrant in by_seed(stage)]
        if stage.fixtures or len(seeds) < 2:
            return []
        options = self.options(stage.plan)
        return [
            Fixture.in_round(number, position, tuple(Seeded((seeds[index],)) for index in pair))
            for number, pairs in enumerate(_movement(options, len(seeds))[: options.rounds], 1)
            for position, pair in enumerate(pairs, 1)
        ]


def _movement(options: DuplicateOptions, count: int) -> Rounds:
    """An odd field has a phantom pair, whose opponents sit out."""
    howell = options.movement == "howell" or (
        options.movement == "auto" and count <= LARGEST_USUAL_HOWELL
    )
    rounds = (_howell if howell else _mitchell)(count + count % 2)
    return [[pair for pair in pairs if count not in pair] for pairs in rounds]


def _mitchell(count: int) -> Rounds:
    """The deals change with the round and not with the table, so no table has to be skipped."""
    staying, moving = snake(range(count), 2)
    return [
        [(pair, moving[(table - turn) % len(moving)]) for table, pair in enumerate(staying)]
        for turn in range(len(moving))
    ]


def _howell(count: int) -> Rounds:
    """One pair stays put, and the others follow each other round the room.

    Tables are turned so that any two pairs hold the same cards about equally often.
    """
    ring = count - 1
    tables = [(step, ring - step) for step in range(1, count // 2)]
    # Starting from the squares gives a perfect balance where the ring is a prime 4n + 3.
    squares = {step * step % ring for step in range(ring)}
    tables = [table if table[0] in squares else (table[1], table[0]) for table in tables]
    while tables:
        turned = [[*tables[:i], (b, a), *tables[i + 1 :]] for i, (a, b) in enumerate(tables)]
        best = min(turned, key=lambda candidate: _imbalance(candidate, ring))
        if _imbalance(best, ring) >= _imbalance(tables, ring):
            break
        tables = best
    return [
        [(ring, turn), *(((a + turn) % ring, (b + turn) % ring) for a, b in tables)]
        for turn in range(ring)
    ]


def _imbalance(tables: list[tuple[int, int]], ring: int) -> int:
    first = sum(1 << table[0] for table in tables)
    twice = first | first << ring
    return sum((first & twice >> shift).bit_count() ** 2 for shift in range(1, ring))
