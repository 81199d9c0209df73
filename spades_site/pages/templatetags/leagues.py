"""Where other pages lead to leagues."""

from typing import Any

from django import template
from django.db.models import QuerySet
from django.urls import reverse

from spades_site.pages.league.listing import listed_leagues
from tournaments.events.models import Tournament
from tournaments.leagues.models import Division, League, SquadMember
from tournaments.players.models import Club, Player, Visitor

register = template.Library()


@register.simple_tag
def leagues_of(club: Club, visitor: Visitor) -> QuerySet[League]:
    return listed_leagues(visitor).filter(club=club)


@register.simple_tag
def squads_of(player: Player, visitor: Visitor) -> QuerySet[SquadMember]:
    places = SquadMember.objects.playing().filter(player=player)
    shown = places.filter(team__league__in=League.objects.listed_for(visitor))
    return shown.select_related("team__league")


@register.simple_tag
def division_of(tournament: Tournament, visitor: Visitor) -> Division | None:
    visible = Division.objects.filter(season__league__in=League.objects.visible_to(visitor))
    return visible.filter(tournament=tournament).select_related("season__league").first()


@register.simple_tag(takes_context=True)
def fixture_path(context: Any, division: Division) -> str:
    """On the page of one of the division's matches, the address of that fixture."""
    route = context.request.resolver_match
    card = context.get("card") if route.url_name == "tournament-match" else None
    if card is None or card.is_bye or not card.match.key:
        return ""
    return reverse("league-fixture", args=[division.season.league.slug, card.id])
