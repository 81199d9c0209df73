"""The one interface that every format meets."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import Generic, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from tournaments.formats.derived import Lineup
from tournaments.formats.errors import PlanError
from tournaments.formats.model import Entrant, EntryId, Fixture, Plan, Stage

Lineups = Mapping[str, Lineup]


class FormatOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


OptionsT = TypeVar("OptionsT", bound=FormatOptions)


class Size(NamedTuple):
    rounds: int
    matches: int
    tables: int
    minutes: int | None = None
    deals: int | None = None


class Format(ABC, Generic[OptionsT]):
    """A way of deciding who plays whom. Only `size` and `draw` have no default.

    The stages and lineups that a format is given hold no play-offs for the cut.
    """

    label: str
    summary: str
    Options: type[OptionsT]
    default_tiebreaks: tuple[str, ...] = ("head_to_head", "point_difference", "points_for")

    # Entries are single players, whatever the size of a side.
    individuals = False
    elimination = False
    drawn_whole = False
    paired_by_hand = False
    same_deals = False
    has_queue = False
    # A withdrawn entry's results may be struck out.
    can_annul = False
    # Tables of three and four sides are allowed.
    many_sides = False
    # Every entry is expected in every round, so that a missed one is an absence.
    counts_absences = False
    ranks_by_wins = False

    def options(self, plan: Plan) -> OptionsT:
        try:
            return self.Options.model_validate(dict(plan.options))
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0])
            if first["type"] == "extra_forbidden":
                known = ", ".join(self.Options.model_fields)
                message = f"{self.label} has no option “{name}”. Its options are: {known}."
            else:
                message = f"The option “{name}” cannot be used: {first['msg'].lower()}."
            raise PlanError(message, field=f"options.{name}") from None

    def check(self, plan: Plan) -> None:
        """Refuse a plan that would fail whatever the field."""
        self.options(plan)

    @abstractmethod
    def size(self, plan: Plan, entrants: int) -> Size:
        """How big the stage is for this field. Raises PlanError if it cannot be played."""

    @abstractmethod
    def draw(self, stage: Stage, lineups: Lineups) -> list[Fixture]:
        """The new fixtures that can be drawn now."""

    def all_drawn(self, stage: Stage, lineups: Lineups) -> bool:
        """Given that every fixture so far is settled, whether there will be no more."""
        return bool(stage.fixtures) or len(stage.entrants) < 2

    def group_count(self, plan: Plan) -> int:
        return 1

    def groups(self, stage: Stage) -> Mapping[EntryId, int]:
        """Each entry's group, from 1. Empty when the stage has no groups."""
        return {}

    def walkover(self, plan: Plan, fixture: Fixture) -> int:
        """With this many sides or fewer, the fixture is not played."""
        return 1

    def is_needed(self, fixture: Fixture, earlier: Mapping[str, Fixture], lineups: Lineups) -> bool:
        return True

    def progress(self, stage: Stage, lineups: Lineups) -> Mapping[EntryId, tuple[int, ...]]:
        """In an elimination, how far each entry got. Greater is further."""
        return {}

    def titles(self, stage: Stage) -> dict[str, str]:
        return {fixture.key: f"Round {fixture.round}" for fixture in stage.fixtures}

    def meeting_places(self, plan: Plan, entrants: int) -> list[tuple[Hashable, ...]]:
        """For each seed, the parts of the draw it is in, from where it meets others soonest."""
        return [()] * entrants

    def admits_late_entry(self, stage: Stage, lineups: Lineups) -> bool:
        """Whether a newcomer would be drawn without having to take a bye."""
        return False


def by_seed(stage: Stage) -> list[Entrant]:
    return sorted(stage.entrants, key=lambda entrant: entrant.seed)


def active(stage: Stage) -> list[Entrant]:
    """Those who have not withdrawn, in seed order."""
    return [entrant for entrant in by_seed(stage) if not entrant.withdrawn]


def last_round(stage: Stage) -> int:
    return max((fixture.round for fixture in stage.fixtures), default=0)


def all_settled(lineups: Lineups) -> bool:
    return all(lineup.settled for lineup in lineups.values())
