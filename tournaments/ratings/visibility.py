"""Whose record a visitor may open, and which matches they are shown in it."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.events.models import Entry, Place, Tournament
from tournaments.players.models import Player, Visitor
from tournaments.ratings.models import Performance


def performances_seen_by(visitor: Visitor) -> QuerySet[Performance]:
    return Performance.objects.filter(tournament__in=Tournament.objects.listed_for(visitor))


def places_seen_by(visitor: Visitor) -> QuerySet[Place]:
    found = Place.objects.filter(tournament__in=Tournament.objects.listed_for(visitor))
    return found.exclude(entry__status__in=Entry.OUTSIDE)


def players_seen_by(visitor: Visitor) -> QuerySet[Player]:
    """Themselves, and the people in events that they may find. Bots and the erased have no page."""
    return Player.objects.filter(
        Q(pk=visitor.pk or 0)
        | Exists(places_seen_by(visitor).filter(player=OuterRef("pk")))
        | Exists(performances_seen_by(visitor).filter(player=OuterRef("pk"))),
        bot_level="",
        is_active=True,
    )
