"""Running a stage: what can be drawn, who is in each fixture, and whether it is over."""

from collections.abc import Mapping, Sequence

from tournaments.formats.derived import Lineup
from tournaments.formats.errors import PairingError
from tournaments.formats.interface import all_settled
from tournaments.formats.manual import Manual
from tournaments.formats.model import Bye, EntryId, Fixture, Stage
from tournaments.formats.stage_view import StageView


def resolve(stage: Stage) -> dict[str, Lineup]:
    return StageView(stage).lineups


def draw(stage: Stage) -> tuple[Fixture, ...]:
    """The new fixtures that can be drawn now. Asking again with them added gives none."""
    view = StageView(stage)
    if view.regular_is_over:
        return tuple(view.undrawn_playoffs())
    return tuple(view.format.draw(view.regular, view.regular_lineups))


def pair_by_hand(
    stage: Stage, matches: Sequence[Sequence[EntryId]], byes: Mapping[EntryId, Bye] | None = None
) -> tuple[Fixture, ...]:
    view = StageView(stage)
    if not isinstance(view.format, Manual):
        raise PairingError("This stage draws its own rounds. To change one, swap sides in it.")
    return tuple(view.format.pair(view.regular, view.regular_lineups, matches, byes or {}))


def is_complete(stage: Stage) -> bool:
    view = StageView(stage)
    return view.regular_is_over and all_settled(view.lineups) and not view.undrawn_playoffs()
