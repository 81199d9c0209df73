"""Telling players what became of their registration while they were away."""

from collections.abc import Iterable, Sequence

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.events.models import Entry, Party, Tournament
from tournaments.notices.kinds import Kind
from tournaments.notices.sending import notify
from tournaments.players.models import Player


def tell_of_places(tournament: Tournament, moved: Sequence[Party]) -> None:
    entries = [party for party in moved if isinstance(party, Entry)]
    alone = [party.player_id for party in moved if not isinstance(party, Entry)]
    entered = tournament.places.filter(entry__in=entries).values("player")
    body = _("You have moved up from the wait-list.")
    if tournament.check_in_minutes is not None:
        body += " " + _("Only those who have checked in by the start will play.")
    players = Player.objects.filter(Q(pk__in=entered) | Q(pk__in=alone))
    _tell(tournament, players, _("You have a place in %s") % tournament.name, body)


def tell_of_partner_joining(tournament: Tournament, inviter: Player, partner: Player) -> None:
    facts = {"name": partner.name, "event": tournament.name}
    _tell(tournament, [inviter], _("%(name)s is your partner in %(event)s") % facts)


def tell_of_partner_leaving(
    tournament: Tournament, staying: Iterable[Player], partner: Player
) -> None:
    facts = {"name": partner.name, "event": tournament.name}
    body = _("You are still registered. Invite someone else, or be given a partner at the start.")
    _tell(tournament, staying, _("%(name)s has left your team in %(event)s") % facts, body)


def _tell(tournament: Tournament, to: Iterable[Player], subject: str, body: str = "") -> None:
    if tournament.status == Tournament.Status.DRAFT:
        return
    notify(
        to=to,
        kind=Kind.REGISTRATION,
        club=tournament.club,
        subject=subject,
        body=body,
        path=reverse("registration", args=[tournament.slug]),
        at=tournament.starts_at,
    )
