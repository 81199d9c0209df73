"""The table at which a player is wanted now."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models import IntegerField, Min, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from gameplay.games.models import Game, Seat
from tournaments.events.models import Entry, Tournament
from tournaments.matches.models import Match, MatchGame, OnlineSettings
from tournaments.players.models import Player

# A page opened this long before a start may well be open still when the first table is.
LOOK_AHEAD = timedelta(hours=12)
# A table that waits this long is announced, but nobody is taken to it from another page.
LONG_GRACE = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Summons:
    game_id: UUID
    match: Match
    has_sat: bool


def summons_for(player: Player) -> Summons | None:
    """One query, since every waiting player's browser asks every few seconds."""
    seats = Seat.objects.filter(
        player=player, game__status__in=Game.OPEN, game__match_game__state=MatchGame.State.OPEN
    )
    seat = seats.select_related("game__match_game__match__tournament").first()
    return Summons(seat.game_id, seat.game.match_game.match, seat.has_sat) if seat else None


def shortest_grace(player: Player) -> timedelta | None:
    """Among their online events that are running or may soon start. None if there is none."""
    theirs = Q(pk__in=player.places.filter(entry__status=Entry.Status.ACTIVE).values("tournament"))
    theirs |= Q(pk__in=player.substitutions.values("match__tournament"))
    running = Q(status=Tournament.Status.RUNNING) & theirs
    # Before the start, the wait list and those without a partner may yet get a place.
    hoping = Q(pk__in=player.places.values("tournament"))
    hoping |= Q(pk__in=player.waiting.values("tournament"))
    soon = Q(starts_at=None) | Q(starts_at__lte=timezone.now() + LOOK_AHEAD)
    coming = Q(status=Tournament.Status.OPEN) & soon & hoping
    events = Tournament.objects.filter(running | coming, venue=Tournament.Venue.ONLINE)
    stored = OnlineSettings.objects.filter(tournament=OuterRef("pk")).values("grace_minutes")
    grace = Coalesce(Subquery(stored), OnlineSettings().grace_minutes, output_field=IntegerField())
    minutes = events.aggregate(least=Min(grace))["least"]
    return None if minutes is None else timedelta(minutes=minutes)
