"""Matches and tournaments as events in a calendar."""

from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.events.models import Tournament
from tournaments.matches.models import Match
from tournaments.notices.calendars import CalendarEvent

GAME_MINUTES = 60


def match_events(matches: QuerySet[Match]) -> list[CalendarEvent]:
    """Those that have a time. One that will not be played stays, as cancelled."""
    timed = matches.exclude(starts_at=None).select_related("tournament", "round__stage", "table")
    return [_event(match) for match in timed.prefetch_related("sides__members__entry")]


def sides_in_words(match: Match) -> str:
    """Prefetch `sides__members__entry`."""
    names = (
        " & ".join(member.entry.name for member in side.members.all()) or side.label
        for side in match.sides.all()
    )
    return _(" v ").join(filter(None, names)) or match.title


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
