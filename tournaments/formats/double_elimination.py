"""A winners' and a losers' bracket: nobody is out before a second loss.

Rounds are numbered as they can be played, so one round may hold matches of both brackets.
"""

from collections import Counter
from collections.abc import Mapping

from pydantic import Field

from tournaments.formats.bracket import Elimination, depth_for, first_slots, pair_off, placed
from tournaments.formats.interface import FormatOptions, Lineups, Size, by_seed
from tournaments.formats.model import Bracket, Fixture, Placed, Plan, Seeded, Source, Stage
from tournaments.formats.ordering import finishers, in_order

GRAND_FINAL, RESET = "F-1", "R-1"


class DoubleEliminationOptions(FormatOptions):
    reset: bool = Field(
        True,
        title="Replay the final",
        description="If the unbeaten side loses the grand final, the two play once more.",
    )


class DoubleElimination(Elimination[DoubleEliminationOptions]):
    label = "Double elimination"
    summary = "A knock-out with a second chance: nobody is out before losing twice."
    Options = DoubleEliminationOptions

    def size(self, plan: Plan, entrants: int) -> Size:
        fixtures = self._fixtures(plan, list(range(entrants)))
        sides: dict[str, int] = {}
        for fixture in fixtures:
            sides[fixture.key] = sum(
                source.place <= sides[source.fixture]
                if isinstance(source, Placed)
                else isinstance(source, Seeded)
                for source in fixture.sources
            )
        played = Counter(fixture.round for fixture in fixtures if sides[fixture.key] == 2)
        return Size(fixtures[-1].round, played.total(), max(played.values()))

    def draw(self, stage: Stage, lineups: Lineups) -> list[Fixture]:
        if stage.fixtures or len(stage.entrants) < 2:
            return []
        return self._fixtures(stage.plan, [entrant.seed for entrant in by_seed(stage)])

    def is_needed(self, fixture: Fixture, earlier: Mapping[str, Fixture], lineups: Lineups) -> bool:
        if fixture.key != RESET:
            return True
        final, lineup = earlier[GRAND_FINAL], lineups[GRAND_FINAL]
        if not lineup.settled:
            return True
        losers = [final.sources[side] for side in finishers(final, lineup)[1:]]
        return any(
            isinstance(source, Placed)
            and source.place == 1
            and earlier[source.fixture].bracket is Bracket.WINNERS
            for source in losers
        )

    def depth(self, fixture: Fixture) -> int:
        if fixture.bracket is Bracket.WINNERS:
            # The round of the losers' bracket that a loss here leads to.
            return max(2, 2 * fixture.round - 1)
        return fixture.round

    def titles(self, stage: Stage) -> dict[str, str]:
        last = {f.bracket: f.round for f in in_order(stage.fixtures)}

        def title(fixture: Fixture) -> str:
            if fixture.bracket is Bracket.FINAL:
                return "Grand final, replayed" if fixture.key == RESET else "Grand final"
            winners = fixture.bracket is Bracket.WINNERS
            half = "Winners'" if winners else "Losers'"
            if fixture.round == last[fixture.bracket]:
                return f"{half} final"
            return f"{half} round {fixture.round if winners else fixture.round - 1}"

        return {fixture.key: title(fixture) for fixture in stage.fixtures}

    def _fixtures(self, plan: Plan, seeds: list[int]) -> list[Fixture]:
        depth = depth_for(len(seeds))
        winners: list[list[Fixture]] = []
        slots = first_slots(seeds)
        for number in range(1, depth + 1):
            winners.append(pair_off(slots, f"W{number}", number, Bracket.WINNERS))
            slots = placed(winners[-1], 1)
        fixtures = [fixture for matches in winners for fixture in matches]

        survivors = placed(winners[0], 2)
        for step in range(1, 2 * depth - 1):
            if step % 2 == 0:
                dropping = _drop_order(placed(winners[step // 2], 2), step // 2 - 1)
                survivors = [s for pair in zip(dropping, survivors, strict=True) for s in pair]
            beside = len(winners[step]) if step < depth else 0
            drawn = pair_off(survivors, f"L{step}", step + 1, Bracket.LOSERS, after=beside)
            fixtures += drawn
            survivors = placed(drawn, 1)

        final = pair_off(slots + survivors, "F", 2 * depth, Bracket.FINAL)
        if self.options(plan).reset:
            again = placed(final, 1) + placed(final, 2)
            final += pair_off(again, "R", 2 * depth + 1, Bracket.FINAL)
        return in_order(fixtures + final)


def _drop_order(losers: list[Source], turn: int) -> list[Source]:
    """Each drop lands as far as it can from the entries that it has already beaten."""
    top, bottom = losers[: len(losers) // 2], losers[len(losers) // 2 :]
    return (losers[::-1], top[::-1] + bottom[::-1], bottom + top, losers)[turn % 4]
