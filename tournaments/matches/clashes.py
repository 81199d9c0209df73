"""Players who are due in two events at the same time. It is a warning, and stops nothing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.events.models import Entry, Place, Tournament
from tournaments.matches.models import Match
from tournaments.players.models import Player

# Nobody knows how long cards will take, so these are what a calendar would block out.
EVENT_LENGTH = timedelta(hours=3)
MATCH_LENGTH = timedelta(hours=1)

_SETTING_UP = (Tournament.Status.DRAFT, Tournament.Status.OPEN)


@dataclass(frozen=True, slots=True)
class Clash:
    player: Player
    # When they are due in this event, in its zone.
    at: datetime
    # None for an event that the viewer could not find for themselves.
    other: Tournament | None

    def __str__(self) -> str:
        sentence = _("%(name)s is due here on %(time)s, and in %(other)s at about the same time.")
        return sentence % {
            "name": self.player.name,
            "time": date_format(self.at, "j M, H:i T"),
            "other": self.other.name if self.other else _("another event"),
        }


class _Booking(NamedTuple):
    player: int
    tournament: int
    start: datetime
    end: datetime


def clashes_in(tournament: Tournament, viewer: Player) -> list[Clash]:
    """The first clash of each player with each other event, soonest first."""
    active = Place.objects.filter(entry__status=Entry.Status.ACTIVE, player__bot_level="")
    announced = Q(tournament__status__in=(Tournament.Status.OPEN, Tournament.Status.RUNNING))
    own_drafts = Tournament.objects.organized_by(viewer).filter(status=Tournament.Status.DRAFT)
    here = active.filter(tournament=tournament)
    elsewhere = active.filter(
        announced | Q(tournament__in=own_drafts), player__in=here.values("player")
    ).exclude(tournament=tournament)
    others: dict[int, list[_Booking]] = defaultdict(list)
    for booking in _bookings(elsewhere):
        others[booking.player].append(booking)
    if not others:
        return []
    first: dict[tuple[int, int], datetime] = {}
    for own in sorted(_bookings(here.filter(player__in=others)), key=lambda each: each.start):
        for other in others[own.player]:
            if own.start < other.end and other.start < own.end:
                first.setdefault((own.player, other.tournament), own.start)
    return _named(first, tournament, viewer)


def _bookings(places: QuerySet[Place]) -> Iterator[_Booking]:
    now = timezone.now()
    coming = places.filter(
        tournament__status__in=_SETTING_UP, tournament__starts_at__gt=now - EVENT_LENGTH
    )
    for player, event, start in coming.values_list("player", "tournament", "tournament__starts_at"):
        assert start is not None
        yield _Booking(player, event, start, start + EVENT_LENGTH)
    due = places.filter(
        Q(entry__sides__match__called=True) | Q(entry__sides__match__starts_at__gt=now),
        entry__sides__match__status__in=(
            Match.Status.WAITING,
            Match.Status.READY,
            Match.Status.PLAYING,
        ),
    )
    for player, event, at in due.values_list(
        "player", "tournament", "entry__sides__match__starts_at"
    ):
        start = max(at or now, now)
        yield _Booking(player, event, start, start + MATCH_LENGTH)


def _named(
    first: dict[tuple[int, int], datetime], tournament: Tournament, viewer: Player
) -> list[Clash]:
    players = Player.objects.in_bulk({player for player, _event in first})
    known = Tournament.objects.listed_for(viewer).in_bulk({event for _player, event in first})
    zone = ZoneInfo(tournament.time_zone)
    found = (
        Clash(players[player], at.astimezone(zone), known.get(event))
        for (player, event), at in first.items()
    )
    # Two hidden events read as one, or the count would tell of them.
    return list(dict.fromkeys(found))
