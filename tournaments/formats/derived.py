"""What the formats work out from the facts in `model`. None of it needs to be stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from tournaments.formats.model import EntryId, Outcome

# A side's entries: empty for nobody, None while not yet known.
Side = tuple[EntryId, ...] | None
# A fixture's key and a side's index.
Slot = tuple[str, int]


class State(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    DONE = "done"
    VOID = "void"


@dataclass(frozen=True, slots=True)
class Lineup:
    """Who is in a fixture, and how it stands. `outcome` is set exactly when it is DONE."""

    sides: tuple[Side, ...]
    state: State
    outcome: Outcome | None = None
    # For each side, how many of its seats a bot fills (a stand-in, at a real table).
    # Empty when there are none.
    bots: tuple[int, ...] = ()
    # Withdrawn entries that were due at a table of three or four which plays on without them.
    left: tuple[EntryId, ...] = ()

    @property
    def entries(self) -> tuple[EntryId, ...]:
        """Everyone known to be in it, side by side."""
        return tuple(entry for side in self.sides for entry in side or ())

    @property
    def settled(self) -> bool:
        return self.state in (State.DONE, State.VOID)


@dataclass(frozen=True, slots=True)
class Row:
    """One line of the standings. In duplicate, `points` is the percentage."""

    rank: int
    group: int | None
    entry: EntryId
    played: int
    wins: int
    draws: int
    losses: int
    points: float
    points_for: float
    points_against: float
    # In the organizer's order. None where a tiebreak has no value for this entry.
    tiebreaks: Mapping[str, float | None] = field(default_factory=dict)
    # The tiebreak (or "playoff") that gave this row a rank of its own, if one had to.
    decided_by: str | None = None
    # Why this row is above, or level with, the next. Only with `explain`.
    reason: str = ""
    # Each tiebreak's working, as short lines. Only with `explain`.
    working: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    matchpoints: float | None = None
    # In an overall ranking, the last stage reached, which the figures are from.
    stage: int = 1


@dataclass(frozen=True, slots=True)
class Estimate:
    """The size of one stage. `matches` and `games` are upper bounds, and leave out byes."""

    entrants: int
    rounds: int
    matches: int
    games: int
    tables: int
    # Set where the format runs to a clock, or plays a fixed number of deals a game.
    minutes: int | None = None
    deals: int | None = None


@dataclass(frozen=True, slots=True)
class TableResult:
    """One table's play of a duplicate deal, with a value for each side."""

    fixture: str
    entries: tuple[EntryId, ...]
    values: tuple[float, ...]
    matchpoints: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class DealResult:
    """A duplicate deal at every table. `deal` counts from 1 in its round."""

    round: int
    deal: int
    top: int
    tables: tuple[TableResult, ...]
