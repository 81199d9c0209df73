"""Registration's parts of the home page and of a tournament's front page."""

from django import template
from django.db.models import Q
from django.template.context import RequestContext

from spades_site.pages.registration.offer import offer_of
from tournaments.events.check_in import check_ins_due, party_of
from tournaments.events.models import Entry, Tournament
from tournaments.events.registration import why_closed
from tournaments.events.waitlist import place_in_line
from tournaments.players.models import Player

register = template.Library()


@register.inclusion_tag("pages/registration/panel.html", takes_context=True)
def registration_panel(context: RequestContext, tournament: Tournament) -> dict[str, object]:
    """The way in, or the visitor's own status."""
    if not tournament.is_being_set_up:
        return {}
    visitor = context.request.user
    party = party_of(tournament, visitor) if isinstance(visitor, Player) else None
    in_line = party and place_in_line(tournament, party)
    return {"offer": offer_of(tournament), "party": party, "in_line": in_line}


@register.inclusion_tag("pages/registration/check_ins.html")
def check_ins(player: Player) -> dict[str, object]:
    return {"tournaments": check_ins_due(player), "standing_by": _standing_by(player)}


def _standing_by(player: Player) -> list[Tournament]:
    """The online events, still to start, at which the player has a place and is checked in."""
    present = Q()
    for own in (Entry.objects.filter(places__player=player), player.waiting.all()):
        ready = own.filter(status=Entry.Status.ACTIVE, checked_in_at__isnull=False)
        present |= Q(pk__in=ready.order_by().values("tournament"))
    found = Tournament.objects.filter(present, status=Tournament.Status.OPEN).order_by("starts_at")
    return [tournament for tournament in found if tournament.is_online]


@register.inclusion_tag("pages/registration/link.html")
def registration_link(tournament: Tournament, own: bool) -> dict[str, object]:
    """For a tile, of an event that is or is not the visitor's `own`."""
    shown = tournament.is_being_set_up if own else not why_closed(tournament)
    return {"tournament": tournament if shown else None, "own": own}
