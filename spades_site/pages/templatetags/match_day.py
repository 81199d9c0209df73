from uuid import UUID

from django import template
from django.utils.http import urlencode

from spades_site.pages.seat_offers import offers_shown
from tournaments.events.models import Tournament
from tournaments.matches.models import MatchGame
from tournaments.matches.online.settings import in_plain_words, settings_of
from tournaments.matches.online.summons import LONG_GRACE, shortest_grace
from tournaments.players.models import Player, Visitor

register = template.Library()


@register.inclusion_tag("pages/match_day/summons.html")
def summons(visitor: object) -> dict[str, object]:
    """An error page is rendered with no visitor at all."""
    grace = shortest_grace(visitor) if isinstance(visitor, Player) else None
    return {"wanted": grace is not None, "pressing": grace is not None and grace < LONG_GRACE}


@register.inclusion_tag("pages/match_day/at_table.html")
def match_table(game_id: UUID, seat: int | None) -> dict[str, object]:
    match_id = MatchGame.objects.filter(game=game_id).values_list("match", flat=True).first()
    return {"game_id": game_id, "match_id": match_id, "seated": seat is not None}


@register.inclusion_tag("pages/match_day/offers.html")
def seat_offers(visitor: Visitor, club: str = "", event: str = "") -> dict[str, object]:
    if not (isinstance(visitor, Player) and visitor.memberships.exists()):
        return {}
    query = urlencode({"club": club, "event": event})
    return {"query": query, "offers": offers_shown(visitor, club, event)}


@register.inclusion_tag("pages/match_day/terms.html")
def online_terms(tournament: Tournament) -> dict[str, object]:
    if not tournament.is_online:
        return {}
    return {"sentences": in_plain_words(tournament, settings_of(tournament))}
