"""What every format is a function of: a plan, a field and the fixtures so far.

These are facts only. Who fills a bracket slot, walkovers and ranks are derived from them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

EntryId = int


class Bracket(StrEnum):
    WINNERS = "winners"
    LOSERS = "losers"
    FINAL = "final"
    THIRD_PLACE = "third_place"


class OutcomeKind(StrEnum):
    PLAYED = "played"
    FORFEIT = "forfeit"
    BYE = "bye"


class CutTie(StrEnum):
    """What settles a tie at the cut that no tiebreak does."""

    LOT = "lot"
    PLAYOFF = "playoff"


@dataclass(frozen=True, slots=True)
class Points:
    """Standing points. `by_place` is for tables of three or four sides, best place first."""

    win: float = 1
    draw: float = 0.5
    loss: float = 0
    bye: float = 1
    by_place: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Plan:
    """What the organizer chose for one stage."""

    format: str
    options: Mapping[str, Any] = field(default_factory=dict)
    table_sides: int = 2
    side_seats: int = 2
    online: bool = True
    best_of: int = 1
    play_all_games: bool = False
    draws_possible: bool = False
    tiebreaks: tuple[str, ...] = ()
    points: Points = Points()
    margin_cap: int | None = None
    advance: int | None = None
    cut_tie: CutTie = CutTie.LOT
    random_seed: int = 0


@dataclass(frozen=True, slots=True)
class Entrant:
    """An entry's place in one stage's field."""

    id: EntryId
    seed: int
    # 1 for the tournament's first withdrawal, 2 for its second. Of two entries that have both
    # gone, the one that stayed longer had already won by forfeit.
    withdrawal_order: int | None = None
    disqualified: bool = False
    annulled: bool = False
    adjustment: float = 0
    resting: bool = False
    # In open play, the lower number has waited longer.
    queue_order: int = 0
    # Round numbers for which the entry has asked not to be paired, and the points for each.
    requested_byes: Mapping[int, float] = field(default_factory=dict)
    keep_apart: frozenset[EntryId] = frozenset()

    @property
    def withdrawn(self) -> bool:
        return self.withdrawal_order is not None


@dataclass(frozen=True, slots=True)
class Seeded:
    """The entrants with these seeds: one, or two where partners rotate."""

    seeds: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Placed:
    """Whoever takes this place (from 1) in the fixture with this key."""

    fixture: str
    place: int


@dataclass(frozen=True, slots=True)
class Nobody:
    """A slot that stays empty: a bye, which is not the same as a side not yet known."""


Source = Seeded | Placed | Nobody


@dataclass(frozen=True, slots=True)
class GameScore:
    """One game, with a value for each side. What was not recorded is None."""

    places: tuple[int, ...]
    scores: tuple[int, ...] | None = None
    sets: tuple[int, ...] | None = None
    bags: tuple[int, ...] | None = None
    # For duplicate: each deal's points for each side, with bags charged their share.
    deals: tuple[tuple[float, ...], ...] | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a fixture ended. Equal places are a draw; `forfeits` holds side indexes."""

    kind: OutcomeKind
    places: tuple[int, ...]
    games: tuple[GameScore, ...] = ()
    forfeits: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Bye:
    """The terms of a one-sided fixture. With `points` None it is worth the plan's bye."""

    points: float | None = None
    requested: bool = False


@dataclass(frozen=True, slots=True)
class Fixture:
    """A match as the formats see it. `key` is unique within the stage."""

    key: str
    round: int
    position: int
    sources: tuple[Source, ...]
    group: int | None = None
    bracket: Bracket | None = None
    bye: Bye | None = None
    # True for a match that only settles a tie at the cut.
    playoff: bool = False
    # Something the organizer should know about this pairing, such as a forced rematch.
    note: str = ""
    # Each side's entries, fixed when the match begins or gets a result.
    pinned: tuple[tuple[EntryId, ...], ...] | None = None
    # The confirmed result. Byes and forfeits by withdrawal are derived, never stored.
    outcome: Outcome | None = None
    # Set when a result was corrected but later matches were left to stand: the bracket goes on
    # by these places, so that nobody is in it twice.
    onward_places: tuple[int, ...] | None = None

    @classmethod
    def in_round(
        cls, number: int, position: int, sources: tuple[Source, ...], **details: Any
    ) -> Self:
        """A fixture outside any bracket, which its round and position are enough to name."""
        return cls(f"R{number}-{position}", number, position, sources, **details)

    @property
    def seeds(self) -> list[int]:
        """Those that are drawn straight into it."""
        return [seed for s in self.sources if isinstance(s, Seeded) for seed in s.seeds]


@dataclass(frozen=True, slots=True)
class Stage:
    plan: Plan
    entrants: tuple[Entrant, ...]
    fixtures: tuple[Fixture, ...] = ()
    # True once the time for open play has passed, or the organizer has called time.
    closed: bool = False

    def without_playoffs(self) -> Self:
        return replace(self, fixtures=tuple(f for f in self.fixtures if not f.playoff))
