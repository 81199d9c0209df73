"""Stopping a tournament for good."""

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.events.changes import lock_as_organizer, record, require_running
from tournaments.events.models import Tournament
from tournaments.matches.models import Match
from tournaments.matches.online import close_tables
from tournaments.players.models import REASON_LENGTH, Player


@transaction.atomic
def cancel_tournament(*, tournament: Tournament, by: Player) -> Tournament:
    """Stop for good. Results stay, and matches not yet decided are void."""
    tournament = lock_as_organizer(tournament.pk, by)
    if not tournament.is_being_set_up:
        require_running(tournament)
    call_off(tournament, by)
    return tournament


def call_off(tournament: Tournament, by: Player | None, reason: str = "") -> None:
    """Cancel a locked tournament. Players are shown the reason."""
    tournament.was_draft = tournament.status == Tournament.Status.DRAFT
    undecided = tournament.matches.exclude(status=Match.Status.FINISHED)
    close_tables(list(undecided.filter(called=True).values_list("pk", flat=True)))
    undecided.update(status=Match.Status.VOID, called=False)
    tournament.status = Tournament.Status.CANCELLED
    tournament.cancel_reason = reason[:REASON_LENGTH]
    tournament.save(update_fields=["status", "was_draft", "cancel_reason"])
    record(tournament, by, " ".join([_("Cancelled the tournament."), reason]).strip())
