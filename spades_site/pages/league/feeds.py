"""The calendar feeds of a league and of each of its teams."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe

from spades_site.pages.league.frame import find_league
from tournaments.leagues.fixtures import matches_of, of_team
from tournaments.leagues.models import League
from tournaments.matches.calendar import PAST_SHOWN, match_events
from tournaments.matches.models import Match
from tournaments.notices.calendars import calendar_response


@require_safe
def league_feed(request: HttpRequest, slug: str) -> HttpResponse:
    league = _opened(request, slug)
    return _feed(request, league.name, matches_of(league))


@require_safe
def team_feed(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    league = _opened(request, slug)
    team = get_object_or_404(league.teams, pk=pk)
    return _feed(request, f"{team.name} ({league.name})", of_team(team))


def _opened(request: HttpRequest, slug: str) -> League:
    league = get_object_or_404(League, slug=slug)
    has_key = constant_time_compare(request.GET.get("key", ""), league.token)
    return league if has_key else find_league(request, slug)


def _feed(request: HttpRequest, name: str, matches: QuerySet[Match]) -> HttpResponse:
    recent = matches.filter(starts_at__gt=timezone.now() - PAST_SHOWN)
    return calendar_response(request, name=name, events=match_events(recent))
