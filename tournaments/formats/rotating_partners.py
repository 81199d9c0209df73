"""Individuals, each with a new partner in every round."""

import random
from collections import Counter
from typing import Literal

from pydantic import Field

from tournaments.formats.errors import PlanError
from tournaments.formats.interface import Format, FormatOptions, Lineups, Size, by_seed
from tournaments.formats.model import Fixture, Nobody, Plan, Seeded, Source, Stage
from tournaments.formats.whist import MAX_DESIGN, full_length, schedule

# For fields too large for a full schedule.
MOST_ROUNDS = MAX_DESIGN // 2


class RotatingPartnersOptions(FormatOptions):
    rounds: int | None = Field(
        None,
        ge=1,
        le=MAX_DESIGN,
        title="Rounds",
        description="Left empty, a full schedule: about as many rounds as players.",
    )
    sit_outs: Literal["shared", "bots"] = Field(
        "shared",
        title="When the tables do not come out even",
        description="Players take turns to sit out, or bots fill the last table (online only).",
    )


class RotatingPartners(Format[RotatingPartnersOptions]):
    label = "Rotating partners"
    summary = "Players enter alone, change partners every round and keep their own score."
    Options = RotatingPartnersOptions
    individuals = True
    drawn_whole = True

    def check(self, plan: Plan) -> None:
        if self.options(plan).sit_outs == "bots" and not plan.online:
            raise PlanError(
                "Bots play only online. At real tables, share the sit-outs.",
                field="options.sit_outs",
            )
        if plan.side_seats != 2:
            raise PlanError(
                "Rotating partners needs rules for two pairs. For these, try a round robin.",
                field="format",
            )

    def size(self, plan: Plan, entrants: int) -> Size:
        players = self._players(plan, entrants)
        asked = self.options(plan).rounds
        if players < 4:
            raise PlanError(
                f"Rotating partners needs at least 4 players, and this stage has {entrants}.",
                field="entries",
            )
        if players > MAX_DESIGN and not asked:
            raise PlanError(
                f"A full schedule holds up to {MAX_DESIGN} players. For {entrants}, set the "
                f"number of rounds, up to {MOST_ROUNDS}.",
                field="options.rounds",
            )
        most = _most_rounds(players)
        if asked and asked > most:
            raise PlanError(
                f"{entrants} players can play at most {most} rounds, not {asked}.",
                field="options.rounds",
            )
        rounds = asked or most
        return Size(rounds, rounds * (players // 4), players // 4)

    def draw(self, stage: Stage, lineups: Lineups) -> list[Fixture]:
        if self.all_drawn(stage, lineups):
            return []
        seeds = [entrant.seed for entrant in by_seed(stage)]
        players = self._players(stage.plan, len(seeds))
        rounds = min(self.options(stage.plan).rounds or players, _most_rounds(players))
        dealt: Counter[int] = Counter()
        fixtures = []
        chance = random.Random(stage.plan.random_seed)
        for number, seats in enumerate(schedule(players, rounds, chance), 1):
            for position, start in enumerate(range(0, len(seats), 4), 1):
                sides = [seats[start : start + 2], seats[start + 2 : start + 4]]
                sides.sort(key=lambda side: sum(dealt[player] for player in side))
                dealt.update(sides[0])
                dealt.subtract(sides[1])
                sources = tuple(_source(side, seeds) for side in sides)
                fixtures.append(Fixture.in_round(number, position, sources))
        return fixtures

    def all_drawn(self, stage: Stage, lineups: Lineups) -> bool:
        return bool(stage.fixtures) or self._players(stage.plan, len(stage.entrants)) < 4

    def walkover(self, plan: Plan, fixture: Fixture) -> int:
        # An empty side is two bots, and they are played against.
        return 0 if Nobody() in fixture.sources else 1

    def _players(self, plan: Plan, entrants: int) -> int:
        """Bots included."""
        return entrants + -entrants % 4 if self.options(plan).sit_outs == "bots" else entrants


def _most_rounds(players: int) -> int:
    return full_length(players) if players <= MAX_DESIGN else MOST_ROUNDS


def _source(side: list[int], seeds: list[int]) -> Source:
    people = tuple(sorted(seeds[player] for player in side if player < len(seeds)))
    return Seeded(people) if people else Nobody()
