"""Starting a tournament at its time, with nobody in charge."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.games import downtime
from gameplay.refusals import Conflict, Refusal
from tournaments.events.changes import lock_tournament
from tournaments.events.check_in import absentees
from tournaments.events.closing import close_field, drop_sanctioned, fill_with_bots
from tournaments.events.models import Entry, Tournament
from tournaments.events.refitting import fit_plan
from tournaments.matches import cancelling, progress

MOST_CHECK_IN_GIVEN_BACK = timedelta(minutes=5)


def due_to_start() -> QuerySet[Tournament]:
    due = Tournament.objects.filter(
        status=Tournament.Status.OPEN, auto_start=True, starts_at__lte=timezone.now()
    )
    held = [each.pk for each in due.exclude(check_in_minutes=None) if _owes_check_in_time(each)]
    return due.exclude(pk__in=held)


def _owes_check_in_time(tournament: Tournament) -> bool:
    """Nobody is dropped for check-in time in which the site was down, until it has been back."""
    opens_at, closes_at, now = tournament.check_in_opens_at, tournament.starts_at, timezone.now()
    assert opens_at is not None
    assert closes_at is not None
    spans = downtime.outages(opens_at, now)
    lost = downtime.seconds_after(opens_at, spans) - downtime.seconds_after(closes_at, spans)
    if lost < 1:
        return False
    back_at = max(end for _start, end in spans)
    given_back = min(timedelta(seconds=lost), MOST_CHECK_IN_GIVEN_BACK)
    return now < back_at + given_back and bool(absentees(tournament))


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
        cancelling.call_off(lock_tournament(tournament_id), None, refusal.detail)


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
    progress.draw_first_stage(tournament, None, tournament.seeding)
