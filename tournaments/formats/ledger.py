"""Each entry's record in a stage, which both pairing and ranking read."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from tournaments.formats.derived import Lineup
from tournaments.formats.interface import Lineups
from tournaments.formats.model import (
    Bye,
    Entrant,
    EntryId,
    Fixture,
    GameScore,
    Outcome,
    OutcomeKind,
    Plan,
    Stage,
)
from tournaments.formats.ordering import in_order


class Kind(Enum):
    PLAYED = auto()
    BYE = auto()
    REQUESTED_BYE = auto()
    FORFEIT_WIN = auto()
    FORFEIT_LOSS = auto()
    # A forfeit that followed from the entry's own withdrawal.
    WITHDRAWN = auto()
    ABSENT = auto()


class Tally(NamedTuple):
    own: float
    theirs: float


def game_points(game: GameScore, side: int, cap: int | None = None) -> Tally | None:
    """A side's score and its opponents' (their mean, at a bigger table), within the cap."""
    if game.scores is None:
        return None
    own: float = game.scores[side]
    theirs = (sum(game.scores) - own) / (len(game.scores) - 1)
    if cap is not None:
        return Tally(min(own, theirs + cap), min(theirs, own + cap))
    return Tally(own, theirs)


class Turn(NamedTuple):
    """What one round was for one entry."""

    round: int
    kind: Kind
    points: float
    # Each opponent, and the share won against them: 1, ½ or 0.
    against: tuple[tuple[EntryId, float], ...] = ()
    side: int = 0
    games: tuple[GameScore, ...] = ()


@dataclass(slots=True)
class Record:
    entrant: Entrant
    turns: list[Turn] = field(default_factory=list)
    wins: int = 0
    draws: int = 0
    losses: int = 0
    points: float = 0

    def game_points(self) -> Tally:
        """Scored and conceded in all the games that have scores."""
        found = (game_points(game, turn.side) for turn in self.turns for game in turn.games)
        tallies = [tally for tally in found if tally]
        return Tally(sum(t.own for t in tallies), sum(t.theirs for t in tallies))


Ledger = dict[EntryId, Record]


def place_points(plan: Plan) -> tuple[float, ...]:
    """What each place at a table is worth."""
    if plan.table_sides == 2:
        return (plan.points.win, plan.points.loss)
    return plan.points.by_place or tuple(range(plan.table_sides - 1, -1, -1))


def bye_points(plan: Plan) -> float:
    """At bigger tables the plan's bye is a share of what first place earns."""
    return plan.points.bye * (place_points(plan)[0] if plan.table_sides > 2 else 1)


def keep_ledger(stage: Stage, lineups: Lineups) -> Ledger:
    ledger = {e.id: Record(e, points=e.adjustment) for e in stage.entrants}
    for fixture in in_order(stage.fixtures):
        lineup = lineups[fixture.key]
        if lineup.outcome is None:
            continue
        for side, entries in enumerate(lineup.sides):
            # A match that was left to stand may hold an entry that a corrected cut removed.
            for record in (ledger[entry] for entry in entries or () if entry in ledger):
                if lineup.outcome.kind is not OutcomeKind.BYE:
                    _enter_match(record, stage.plan, fixture, lineup, lineup.outcome, side)
                elif fixture.bracket is None:
                    _enter_bye(record, stage.plan, fixture)
    for record in ledger.values():
        # Rounded so that sums of tenths which should tie do.
        record.points = round(record.points + sum(turn.points for turn in record.turns), 6)
    return ledger


def _enter_bye(record: Record, plan: Plan, fixture: Fixture) -> None:
    bye = fixture.bye or Bye()
    points = bye_points(plan) if bye.points is None else bye.points
    record.turns.append(
        Turn(fixture.round, Kind.REQUESTED_BYE if bye.requested else Kind.BYE, points)
    )
    record.wins += not bye.requested and points >= place_points(plan)[0]


def _enter_match(
    record: Record, plan: Plan, fixture: Fixture, lineup: Lineup, outcome: Outcome, side: int
) -> None:
    own = outcome.places[side]
    above = sum(place < own for place in outcome.places)
    level = outcome.places.count(own)
    worth = place_points(plan)
    if side in outcome.forfeits:
        kind, points = Kind.FORFEIT_LOSS, worth[-1]
        if fixture.outcome is None and record.entrant.withdrawn:
            kind = Kind.WITHDRAWN
        record.losses += 1
    else:
        kind = Kind.FORFEIT_WIN if outcome.forfeits else Kind.PLAYED
        points = sum(worth[above : above + level]) / level
        if above:
            record.losses += 1
        elif level == 1 or outcome.forfeits:
            record.wins += 1
        else:
            record.draws += 1
            points = plan.points.draw if plan.table_sides == 2 else points
    against = tuple(
        (entry, 0.0 if side in outcome.forfeits else (own < place) + (own == place) / 2)
        for index, (entries, place) in enumerate(zip(lineup.sides, outcome.places, strict=True))
        if index != side
        for entry in entries or ()
    )
    record.turns.append(Turn(fixture.round, kind, points, against, side, outcome.games))
