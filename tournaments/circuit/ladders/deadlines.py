"""What a ladder does by itself: end challenges that have run out of time, and count again."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict
from tournaments.circuit.clock import ThisMoment
from tournaments.circuit.ladders.counting import is_current, recount
from tournaments.circuit.ladders.endings import call_off_all, end
from tournaments.circuit.models import Challenge, Ladder
from tournaments.circuit.saving import lock
from tournaments.events.changes import lock_tournament
from tournaments.matches.models import Match


def overdue() -> QuerySet[Challenge]:
    begun = Match.objects.filter(tournament=OuterRef("tournament"), pinned=True)
    return Challenge.objects.open().filter(~Exists(begun), deadline__lte=ThisMoment())


@transaction.atomic
def tend(ladder_id: int) -> None:
    if Ladder.objects.filter(pk=ladder_id).exists():
        lock_up_to_date(ladder_id)


def lock_up_to_date(ladder_id: int) -> Ladder:
    """Every write begins here, so that none goes by old rungs or gets in after a deadline."""
    ladder = lock(Ladder, ladder_id)
    late = list(overdue().filter(ladder=ladder).order_by("deadline"))
    for challenge in late:
        _run_out(challenge)
    if late or not is_current(ladder):
        recount(ladder)
    return ladder


def lock_open(ladder_id: int) -> Ladder:
    ladder = lock_up_to_date(ladder_id)
    if ladder.closed:
        raise Conflict(_("%s is closed.") % ladder.name, code="closed")
    return ladder


def _run_out(challenge: Challenge) -> None:
    if challenge.tournament_id:
        lock_tournament(challenge.tournament_id)
        # It may have begun while this waited for the lock.
        call_off_all(overdue().filter(pk=challenge.pk), None, _("It was not played in time."))
    elif challenge.waits_on == challenge.defender:
        why = _("It was not answered in time, so it counts as a win for %s.") % challenge.challenger
        end(challenge, Challenge.Status.UNANSWERED, None, why, challenge.deadline)
    else:
        why = _("The challenger did not answer the time on offer, so nobody moves.")
        end(challenge, Challenge.Status.WITHDRAWN, None, why, challenge.deadline)
