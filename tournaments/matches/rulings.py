"""An organizer's decisions about one entry in the stage being played."""

import math

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments.events.changes import lock_as_organizer, record, require_running
from tournaments.events.models import Entry, Stage, Tournament
from tournaments.events.plans import MAX_ROUND
from tournaments.formats import FORMATS
from tournaments.matches.models import Adjustment, ByeRequest
from tournaments.matches.settling import settle
from tournaments.players.models import Player
from tournaments.players.names import clean_name

MAX_POINTS = 1000


@transaction.atomic
def adjust_points(*, entry: Entry, points: float, reason: str, by: Player) -> Adjustment:
    """Add standing points, or with a negative number take them. To undo, adjust again."""
    tournament = lock_as_organizer(entry.tournament_id, by)
    require_running(tournament, or_finished=True)
    stage = _current_stage(tournament)
    if not entry.starts.filter(stage=stage).exists():
        raise Conflict(_("%s is not in the stage being played.") % entry.name)
    if FORMATS[stage.format].elimination:
        raise Conflict(_("An elimination stage ranks by how far an entry got, not by points."))
    if not points or not math.isfinite(points) or abs(points) > MAX_POINTS:
        sentence = _("Give a number of points other than 0, up to %d either way.") % MAX_POINTS
        raise Invalid(sentence, fields={"points": sentence})
    if not reason.strip():
        raise Invalid(_("Give a reason. It is shown in the standings."))
    adjustment = stage.adjustments.create(entry=entry, points=points, reason=clean_name(reason))
    record(tournament, by, f"{entry.name} {adjustment}")
    settle(tournament)
    return adjustment


@transaction.atomic
def request_bye(*, entry: Entry, round_number: int, points: float | None, by: Player) -> None:
    """Leave an entry out of a Swiss round not yet drawn, for these points. None takes it back."""
    tournament = lock_as_organizer(entry.tournament_id, by)
    if not tournament.is_being_set_up:
        require_running(tournament)
    stage = _current_stage(tournament)
    shape = FORMATS[stage.format]
    if shape.drawn_whole or shape.has_queue or shape.paired_by_hand:
        raise Conflict(_("A bye can be requested only in a Swiss stage."))
    if not 1 <= round_number <= MAX_ROUND:
        raise Invalid(_("Rounds are numbered from 1 to %d.") % MAX_ROUND)
    # A round that was taken back can remain, holding only the history of its matches.
    if stage.rounds.filter(number__gte=round_number, matches__key__gt="").exists():
        raise Conflict(_("Round %d has been drawn. Choose a later one.") % round_number)
    if points is not None and not 0 <= points <= MAX_POINTS:
        raise Invalid(_("A bye is worth from 0 to %d points.") % MAX_POINTS)
    ByeRequest.objects.filter(stage=stage, entry=entry, round=round_number).delete()
    sentence = _("%(name)s will play round %(round)d after all.")
    if points is not None:
        stage.bye_requests.create(entry=entry, round=round_number, points=points)
        sentence = _("%(name)s will sit out round %(round)d.")
    record(tournament, by, sentence % {"name": entry.name, "round": round_number})


@transaction.atomic
def keep_apart(*, entry: Entry, others: list[Entry], by: Player) -> None:
    """The entries that a Swiss should not pair this one with, if it can help it."""
    tournament = lock_as_organizer(entry.tournament_id, by)
    if any(other.tournament_id != tournament.pk or other == entry for other in others):
        raise Invalid(_("Choose other entries of the same tournament."))
    entry.keep_apart.set(others)
    names = ", ".join(other.name for other in others) or _("nobody")
    facts = {"name": entry.name, "others": names}
    record(tournament, by, _("%(name)s is kept apart from %(others)s.") % facts)


def _current_stage(tournament: Tournament) -> Stage:
    return tournament.stages.exclude(started_at=None).last() or tournament.stages.get(number=1)
