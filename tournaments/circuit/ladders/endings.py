"""Ending a challenge without a match, and telling those in it. The ladder is already locked."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.circuit.models import Challenge, Ladder
from tournaments.events.changes import lock_tournament
from tournaments.events.models import Tournament
from tournaments.matches.cancelling import call_off
from tournaments.notices.kinds import Kind
from tournaments.notices.sending import notify
from tournaments.players.models import Player


def tell(
    ladder: Ladder, to: Iterable[Player], subject: str, body: str, at: datetime | None = None
) -> None:
    path = ladder.get_absolute_url()
    notify(
        to=to, kind=Kind.CHALLENGE, club=ladder.club, subject=subject, body=body, path=path, at=at
    )


def end(
    challenge: Challenge, status: str, by: Player | None, why: str, at: datetime | None = None
) -> None:
    challenge.status, challenge.settled_at = status, at or timezone.now()
    challenge.save(update_fields=["status", "settled_at"])
    people = [*challenge.challenger.players, *challenge.defender.players]
    people += filter(None, (challenge.challenger_partner, challenge.defender_partner))
    facts = {"challenge": challenge, "ladder": challenge.ladder.name}
    subject = _("The challenge %(challenge)s on %(ladder)s is over") % facts
    tell(challenge.ladder, (player for player in people if player != by), subject, why)


def call_off_all(challenges: Iterable[Challenge], by: Player | None, why: str) -> None:
    """Nobody moves. One whose match has just been decided is left as it is."""
    for challenge in challenges:
        if challenge.tournament_id:
            event = lock_tournament(challenge.tournament_id)
            if event.status == Tournament.Status.FINISHED:
                continue
            if event.status != Tournament.Status.CANCELLED:
                call_off(event, by, why)
        end(challenge, Challenge.Status.CALLED_OFF, by, why)
