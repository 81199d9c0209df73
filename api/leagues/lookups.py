"""Finding what a league's addresses name. Everything is found under the league's slug."""

from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from api.auth import caller
from tournaments.leagues.fixtures import Fixture, find_fixture, require_a_side
from tournaments.leagues.models import League, Season, Team
from tournaments.leagues.seasons import season_called
from tournaments.leagues.teams import require_captain, with_squad
from tournaments.players.clubs import require_organizer

TAG = "leagues"


def find_league(request: Request, slug: str, *, to_organize: bool = False) -> League:
    visible = League.objects.visible_to(request.user).select_related("club")
    league = get_object_or_404(visible, slug=slug)
    if to_organize:
        require_organizer(caller(request), league.club_id)
    return league


def find_season(league: League, called: object) -> Season:
    """By its number or its name. With neither, the current one."""
    season = season_called(list(league.seasons.all()), str(called or ""))
    if season is None:
        raise Http404
    return season


def find_team(request: Request, slug: str, pk: int, *, to_captain: bool = False) -> Team:
    teams = find_league(request, slug).teams.prefetch_related(with_squad())
    team = get_object_or_404(teams, pk=pk)
    if to_captain:
        require_captain(team, caller(request))
    return team


def fixture_to_captain(request: Request, slug: str, pk: int) -> Fixture:
    fixture = find_fixture(find_league(request, slug), pk)
    require_a_side(fixture, caller(request))
    return fixture
