"""Calling the director to a table, real or online."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Forbidden, Invalid
from tournaments.events.changes import lock_as_organizer, lock_tournament, require_running, touch
from tournaments.events.models import Tournament
from tournaments.matches.appearances import side_of
from tournaments.matches.models import DirectorCall, Match
from tournaments.matches.models.calls import REASON_LENGTH
from tournaments.players.models import Player
from tournaments.players.roles import Power


@transaction.atomic
def call_director(*, match: Match, by: Player | None, reason: str = "") -> DirectorCall:
    """A match has one open call, so calling again only adds a reason that it lacked.

    With no player, the caller has checked by other means that the call comes from the table.
    """
    tournament = lock_tournament(match.tournament_id)
    if by is not None and side_of(by, match) is None:
        raise Forbidden(_("Only this match's players can call the director to it."))
    require_running(tournament, or_finished=True)
    reason = " ".join(reason.replace("\0", "").split())
    if len(reason) > REASON_LENGTH:
        sentence = _("Say what is wrong in at most %d characters.") % REASON_LENGTH
        raise Invalid(sentence, fields={"reason": sentence})
    call, made = match.calls.get_or_create(answered_at=None, defaults={"called_by": by})
    if reason and not call.reason:
        call.reason = reason
        call.save(update_fields=["reason"])
    elif not made:
        return call
    touch(tournament)
    return call


@transaction.atomic
def answer_call(*, match: Match, by: Player) -> None:
    """Close the match's open call. Another director may have got there first."""
    tournament = lock_as_organizer(match.tournament_id, by, Power.KEEP_SCORE)
    if match.calls.filter(answered_at=None).update(answered_at=timezone.now(), answered_by=by):
        touch(tournament, by, _("Answered the call from %s.") % match)


def open_calls(tournament: Tournament) -> QuerySet[DirectorCall]:
    """The longest waiting first."""
    waiting = DirectorCall.objects.filter(match__tournament=tournament, answered_at=None)
    return waiting.select_related("match__table", "called_by")


def open_call(match: Match) -> DirectorCall | None:
    return match.calls.filter(answered_at=None).first()
