"""Matches and tournaments as events in a calendar."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.events.models import Entry, Tournament
from tournaments.events.models.tournament import TournamentQuerySet
from tournaments.matches.clashes import EVENT_LENGTH
from tournaments.matches.models import Match, SideEntry, Substitution
from tournaments.notices.calendars import CalendarEvent
from tournaments.players.models import Player

# For a game with no time limit.
GAME_MINUTES = 60
PAST_SHOWN = timedelta(days=365)


def match_events(matches: QuerySet[Match]) -> list[CalendarEvent]:
    """Those that have a time. One that will not be played stays, as cancelled."""
    timed = matches.exclude(starts_at=None).select_related("tournament", "round__stage", "table")
    return [_event(match) for match in timed.prefetch_related("sides__members__entry")]


def tournament_events(tournaments: TournamentQuerySet) -> list[CalendarEvent]:
    """Those that are played at one sitting. The others are in a calendar as their matches."""
    spread = Match.objects.filter(
        tournament=OuterRef("pk"), starts_at__gt=OuterRef("starts_at") + EVENT_LENGTH
    )
    announced = tournaments.announced().select_related("club")
    return [
        CalendarEvent(
            uid=f"tournament-{tournament.pk}",
            summary=tournament.name,
            starts_at=tournament.starts_at,
            ends_at=tournament.starts_at + EVENT_LENGTH,
            description=tournament.club.name,
            location=_("Online") if tournament.is_online else "",
            path=tournament.get_absolute_url(),
            cancelled=tournament.status == Tournament.Status.CANCELLED,
        )
        for tournament in announced.filter(~Exists(spread))
        if tournament.starts_at
    ]


def events_of_player(player: Player) -> list[CalendarEvent]:
    since = timezone.now() - PAST_SHOWN
    entered = SideEntry.objects.filter(entry__places__player=player).values("side__match")
    replaced = Substitution.objects.filter(replaced=player).values("match")
    matches = Match.objects.filter(
        (Q(pk__in=entered) & ~Q(pk__in=replaced))
        | Q(pk__in=player.substitutions.values("match"))
        | Q(pk__in=player.appearances.values("side__match")),
        starts_at__gt=since,
    )
    active = Entry.Status.ACTIVE
    tournaments = Tournament.objects.filter(
        Q(pk__in=player.places.filter(entry__status=active).values("tournament"))
        | Q(pk__in=player.waiting.filter(status=active).values("tournament")),
        starts_at__gt=since,
    )
    # A challenge is a tournament of one match, and only the match is worth a line.
    tournaments = tournaments.exclude(one_match=True, matches__starts_at__isnull=False)
    return tournament_events(tournaments) + match_events(matches)


def versus(sides: Iterable[str]) -> str:
    return _(" v ").join(filter(None, sides))


def sides_in_words(match: Match) -> str:
    """Prefetch `sides__members__entry`."""
    names = (
        " & ".join(member.entry.name for member in side.members.all()) or side.label
        for side in match.sides.all()
    )
    return versus(names) or match.title


def path_of(match: Match) -> str:
    return reverse("tournament-match", args=[match.tournament.slug, match.pk])


def _event(match: Match) -> CalendarEvent:
    assert match.starts_at
    tournament = match.tournament
    minutes = match.round.rules.get("ending", {}).get("max_minutes") or GAME_MINUTES
    called_off = tournament.status == Tournament.Status.CANCELLED
    return CalendarEvent(
        uid=f"match-{match.pk}",
        summary=sides_in_words(match),
        starts_at=match.starts_at,
        ends_at=match.starts_at + timedelta(minutes=minutes * match.round.stage.best_of),
        description=f"{tournament.name}, {match.round.name}",
        location=_("Online") if tournament.is_online else str(match.table or ""),
        path=path_of(match),
        cancelled=bool(match.walkover or match.status == Match.Status.VOID or not match.key)
        or (called_off and match.status != Match.Status.FINISHED),
    )
