"""Starting a tournament at its time, with nobody in charge."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Refusal
from tournaments.events.changes import lock_tournament
from tournaments.events.closing import close_field, drop_sanctioned, fill_with_bots
from tournaments.events.models import Entry, Tournament
from tournaments.events.refitting import fit_plan
from tournaments.matches import progress


def due_to_start() -> QuerySet[Tournament]:
    return Tournament.objects.filter(
        status=Tournament.Status.OPEN, auto_start=True, starts_at__lte=timezone.now()
    )


@transaction.atomic
def start_by_itself(tournament_id: int) -> None:
    """It either starts or is cancelled with the reason, so it is never owed twice."""
    if not due_to_start().filter(pk=tournament_id).exists():
        return
    tournament = lock_tournament(tournament_id)
    # While this waited for the lock, it may have been started or put off.
    if not due_to_start().filter(pk=tournament_id).exists():
        return
    try:
        with transaction.atomic():
            _start(tournament)
    except Refusal as refusal:
        progress.call_off(lock_tournament(tournament_id), None, refusal.detail)


def _start(tournament: Tournament) -> None:
    drop_sanctioned(tournament)
    close_field(tournament, None, bot_partner=tournament.fill_to is not None)
    field = tournament.entries.filter(status=Entry.Status.ACTIVE)
    facts = {"count": field.count(), "needed": tournament.min_entries or 2}
    if tournament.fill_to and not tournament.min_entries:
        facts["needed"] = 1
    if facts["count"] < facts["needed"]:
        raise Conflict(
            _("Too few entries came to play: %(count)d of the %(needed)d needed.") % facts
        )
    fill_with_bots(tournament, tournament.fill_to or 0)
    fit_plan(tournament, field.count())
    progress.draw_first_stage(tournament, None)
