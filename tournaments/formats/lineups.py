"""Deriving who is in each fixture from where its sides come from."""

from tournaments.formats.derived import Lineup, Side, State
from tournaments.formats.model import (
    Fixture,
    Outcome,
    OutcomeKind,
    Placed,
    Seeded,
    Source,
    Stage,
)
from tournaments.formats.ordering import finishers
from tournaments.formats.outcomes import forfeit_outcome
from tournaments.formats.registry import format_of


class Resolver:
    """Takes a stage's fixtures in order, and remembers how each one stands."""

    def __init__(self, stage: Stage) -> None:
        self.plan = stage.plan
        self.format = format_of(stage.plan)
        self.lineups: dict[str, Lineup] = {}
        self._fixtures: dict[str, Fixture] = {}
        self._seeded = {entrant.seed: entrant.id for entrant in stage.entrants}
        self._annulled = {entrant.id for entrant in stage.entrants if entrant.annulled}
        self._gone = {
            entrant.id: entrant.withdrawal_order
            for entrant in stage.entrants
            if entrant.withdrawal_order is not None
        }

    def due(self, fixture: Fixture) -> tuple[Side, ...]:
        """The sides that the sources give, whatever is pinned."""
        if not self.format.is_needed(fixture, self._fixtures, self.lineups):
            return ((),) * len(fixture.sources)
        return tuple(self.side(source) for source in fixture.sources)

    def add(self, fixture: Fixture) -> None:
        self.lineups[fixture.key] = self._lineup(fixture)
        self._fixtures[fixture.key] = fixture

    def side(self, source: Source) -> Side:
        if isinstance(source, Seeded):
            return tuple(self._seeded[seed] for seed in source.seeds if seed in self._seeded)
        if isinstance(source, Placed):
            return self._placed(source)
        return ()

    def _placed(self, source: Placed) -> Side:
        lineup = self.lineups[source.fixture]
        if not lineup.settled:
            return None if source.place <= sum(side != () for side in lineup.sides) else ()
        order = finishers(self._fixtures[source.fixture], lineup)
        return lineup.sides[order[source.place - 1]] if source.place <= len(order) else ()

    def _lineup(self, fixture: Fixture) -> Lineup:
        sides: tuple[Side, ...] = fixture.pinned or self.due(fixture)
        if all(side == () for side in sides):
            return Lineup(sides, State.VOID)
        if self._annulled and any(self._annulled.intersection(side or ()) for side in sides):
            return Lineup(sides, State.VOID)
        if fixture.outcome is not None:
            return Lineup(sides, State.DONE, fixture.outcome, self._bots(sides))
        if None in sides:
            return Lineup(sides, State.WAITING)
        if sum(map(bool, sides)) <= self.format.walkover(self.plan, fixture):
            places = tuple(1 if side else 2 for side in sides)
            return Lineup(sides, State.DONE, Outcome(OutcomeKind.BYE, places))
        return self._after_withdrawals(fixture, sides)

    def _after_withdrawals(self, fixture: Fixture, sides: tuple[Side, ...]) -> Lineup:
        went = {
            index: min(self._gone[entry] for entry in side if entry in self._gone)
            for index, side in enumerate(sides)
            if side and not self._gone.keys().isdisjoint(side)
        }
        staying = sum(map(bool, sides)) - len(went)
        if not went:
            return Lineup(sides, State.READY, bots=self._bots(sides))
        going_on = max(1, self.format.walkover(self.plan, fixture))
        if staying > going_on:
            if fixture.pinned:
                return Lineup(sides, State.READY, bots=self._bots(sides))
            left = tuple(entry for index in went for entry in sides[index] or ())
            sides = tuple(() if index in went else side for index, side in enumerate(sides))
            return Lineup(sides, State.READY, bots=self._bots(sides), left=left)
        # The match was settled once enough had gone. Those who left after that had already won.
        settled_at = sorted(went.values())[max(0, len(went) + staying - going_on - 1)]
        lost = forfeit_outcome(len(sides), (i for i, at in went.items() if at <= settled_at))
        places = tuple(
            place if side else len(sides) for place, side in zip(lost.places, sides, strict=True)
        )
        return Lineup(sides, State.DONE, Outcome(lost.kind, places, forfeits=lost.forfeits))

    def _bots(self, sides: tuple[Side, ...]) -> tuple[int, ...]:
        seats = self.plan.side_seats
        entry_seats = 1 if self.format.individuals else seats
        missing = tuple(seats - entry_seats * len(side or ()) for side in sides)
        return missing if any(missing) else ()
