"""What a change to a stage's past does to the matches and stages after it."""

from enum import StrEnum

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from gameplay.refusals import Conflict
from tournaments import formats
from tournaments.events.changes import record
from tournaments.events.models import Tournament
from tournaments.matches import drawing
from tournaments.matches.models import Match
from tournaments.matches.state import StageState, read_stage, read_stages


class Later(StrEnum):
    """What becomes of begun matches that a correction would give other sides."""

    VOID = "void"
    KEEP = "keep"


class LaterMatchesAffected(Conflict):
    code = "affects_later_matches"

    def __init__(self, affected: list[int]) -> None:
        super().__init__(
            ngettext(
                "This changes who is in %d match that has begun or been played. "
                "Choose whether to void it or keep it.",
                "This changes who is in %d matches that have begun or been played. "
                "Choose whether to void them or keep them.",
                len(affected),
            )
            % len(affected),
            extra={"affected": affected},
        )
        self.affected = affected


def follow(
    tournament: Tournament, before: StageState, later: Later | None, corrected: Match | None = None
) -> list[int]:
    """Carry a stored change through a locked tournament. Gives the begun matches that it reaches.

    `before` is the stage as it was read before the change. The caller settles afterwards.
    """
    if corrected:
        Match.objects.filter(pk=corrected.pk).update(onward_places=None)
    affected = _ripple_unless_begun(tournament, before, even_so=later is Later.VOID)
    if not affected:
        return []
    if later is None:
        raise LaterMatchesAffected(affected)
    if later is Later.VOID:
        record(tournament, None, _("Later matches voided: %d.") % len(affected))
        return affected
    here = {stored.id for stored in before.matches.values()}
    if corrected and not here.isdisjoint(affected):
        fixture = before.fixtures[corrected.key]
        assert fixture.outcome is not None
        onward = fixture.onward_places or fixture.outcome.places
        Match.objects.filter(pk=corrected.pk).update(onward_places=list(onward))
        _ripple_unless_begun(tournament, before, even_so=False)
    record(tournament, None, _("Later matches left to stand: %d.") % len(affected))
    return affected


def _ripple_unless_begun(tournament: Tournament, before: StageState, *, even_so: bool) -> list[int]:
    with transaction.atomic():
        affected = _ripple(tournament, before)
        transaction.set_rollback(bool(affected) and not even_so)
    tournament.refresh_from_db()
    return affected


def _ripple(tournament: Tournament, before: StageState) -> list[int]:
    after = read_stage(tournament, before.stage)
    affected = [after.matches[key].id for key in formats.affected_by(before.facts, after.facts)]
    if affected:
        drawing.void_matches(affected)
        after = read_stage(tournament, before.stage)
    following = read_stages(tournament, before.stage.number + 1)
    if not following:
        return affected
    upcoming = following[0]
    cut = drawing.cut_of(tournament, after, upcoming.stage)
    # The stored cut differs from the old ranking's where an organizer has let it stand.
    if cut is not None and cut in (
        upcoming.field_ids,
        drawing.cut_of(tournament, before, upcoming.stage),
    ):
        return affected
    return affected + _cut_again(tournament, following, cut)


def _cut_again(
    tournament: Tournament, stages: list[StageState], cut: list[int] | None
) -> list[int]:
    upcoming = stages[0]
    if cut is not None and upcoming.format.drawn_whole and len(cut) == len(upcoming.field_ids):
        # Such a draw is made of seeds, so it stays and the seeds change hands.
        drawing.save_field(upcoming.stage, cut)
        return _ripple(tournament, upcoming)
    begun = [s.matches[f.key].id for s in stages for f in s.facts.fixtures if f.pinned]
    if begun and cut is not None and set(cut) == set(upcoming.field_ids):
        # Only the seeding differs, and rounds already paired stand.
        return []
    for state in reversed(stages):
        drawing.take_back_stage(state.stage)
    if cut is not None:
        drawing.start_stage(tournament, upcoming.stage, cut, None)
    drawing.carry_withdrawals_back(tournament)
    return begun
