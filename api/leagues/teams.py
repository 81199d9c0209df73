"""A league's teams and their squads."""

from typing import Any

from django.db import transaction
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.entry_shapes import MOST_PLAYERS, WhoSerializer
from api.inputs import Body, Id, Many
from api.leagues.lookups import TAG, find_league, find_team
from api.leagues.shapes import LeagueTeamSerializer, NewLeagueTeamSerializer
from api.routes import Route, operation
from tournaments.leagues import squads, teams
from tournaments.leagues.history import campaigns_of
from tournaments.leagues.models import Team
from tournaments.players.models import NAME_LENGTH


class CampaignSerializer(s.Serializer[Any]):
    season = s.IntegerField(source="division.season.number")
    division = s.CharField(source="division.name")
    level = s.IntegerField(source="division.level")
    tournament = s.SlugField(source="division.tournament.slug")
    name = s.CharField(help_text="What the team was called then.")
    rank = s.IntegerField(source="row.rank", allow_null=True)
    wins = s.IntegerField(source="row.wins", allow_null=True)
    draws = s.IntegerField(source="row.draws", allow_null=True)
    losses = s.IntegerField(source="row.losses", allow_null=True)
    points = s.FloatField(source="row.points", allow_null=True)
    champion = s.BooleanField(source="is_champion")


class LeagueTeamChangesSerializer(Body):
    name = s.CharField(required=False, max_length=NAME_LENGTH)
    captain = Id(required=False)
    regulars = Many(child=Id(), most=MOST_PLAYERS, required=False)


class QuittingSerializer(Body):
    annul = s.BooleanField(required=False, help_text="Strike out its results of this season.")


def _answer(team: Team, status: int = 200) -> Response:
    fresh = Team.objects.select_related("league").prefetch_related(teams.with_squad())
    return Response(LeagueTeamSerializer(fresh.get(pk=team.pk)).data, status)


class Teams(Route):
    @operation(TAG, "List a league's teams", answer=LeagueTeamSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        found = find_league(request, slug).teams.prefetch_related(teams.with_squad())
        return self.page(found, LeagueTeamSerializer)

    @operation(
        TAG, "Add a team", body=NewLeagueTeamSerializer, answer=LeagueTeamSerializer, status=201
    )
    def post(self, request: Request, slug: str) -> Response:
        """Closing the season proposes it for the lowest division."""
        league = find_league(request, slug, to_organize=True)
        plan = self.body(NewLeagueTeamSerializer)
        return _answer(teams.add_team(league=league, plan=plan, by=self.by), 201)


class OneTeam(Route):
    @operation(TAG, "A team", answer=LeagueTeamSerializer)
    def get(self, request: Request, slug: str, team: int) -> Response:
        return _answer(find_team(request, slug, team))

    @operation(TAG, "Change a team", body=LeagueTeamChangesSerializer, answer=LeagueTeamSerializer)
    def patch(self, request: Request, slug: str, team: int) -> Response:
        found = find_team(request, slug, team, to_captain=True)
        changes = self.body(LeagueTeamChangesSerializer)
        with transaction.atomic():
            if "name" in changes:
                teams.rename_team(team=found, name=changes["name"], by=self.by)
            if "regulars" in changes:
                squads.set_regulars(team=found, player_ids=changes["regulars"], by=self.by)
            if "captain" in changes:
                squads.set_captain(team=found, player_id=changes["captain"], by=self.by)
        return _answer(found)


class TeamHistory(Route):
    @operation(TAG, "A team's seasons, the latest first", answer=CampaignSerializer(many=True))
    def get(self, request: Request, slug: str, team: int) -> Response:
        return self.page(campaigns_of(find_team(request, slug, team)), CampaignSerializer)


class Quitting(Route):
    @operation(TAG, "Take a team out", body=QuittingSerializer, answer=LeagueTeamSerializer)
    def post(self, request: Request, slug: str, team: int) -> Response:
        """Its remaining fixtures are forfeits. A season that lists it brings it back."""
        find_league(request, slug, to_organize=True)
        found = find_team(request, slug, team)
        return _answer(teams.quit_league(team=found, by=self.by, **self.body(QuittingSerializer)))


class Squad(Route):
    @operation(TAG, "Add a reserve", body=WhoSerializer, answer=LeagueTeamSerializer, status=201)
    def post(self, request: Request, slug: str, team: int) -> Response:
        """A captain can only invite, by `username`."""
        found = find_team(request, slug, team, to_captain=True)
        squads.add_to_squad(team=found, who=self.body(WhoSerializer), by=self.by)
        return _answer(found, 201)


class Joining(Route):
    @operation(TAG, "Accept an invitation to a squad", answer=LeagueTeamSerializer)
    def post(self, request: Request, slug: str, team: int) -> Response:
        found = find_team(request, slug, team)
        self.body()
        squads.join_squad(team=found, by=self.by)
        return _answer(found)


class OneOfSquad(Route):
    @operation(TAG, "Remove a reserve, leave, or decline an invitation")
    def delete(self, request: Request, slug: str, team: int, player: int) -> Response:
        squads.remove_from_squad(team=find_team(request, slug, team), player_id=player, by=self.by)
        return Response(status=204)


_TEAM = "leagues/<slug:slug>/teams/<int:team>/"
urlpatterns = [
    path("leagues/<slug:slug>/teams/", Teams.as_view(), name="league-teams"),
    path(_TEAM, OneTeam.as_view(), name="league-team"),
    path(f"{_TEAM}history/", TeamHistory.as_view(), name="league-team-history"),
    path(f"{_TEAM}quit/", Quitting.as_view(), name="league-quit"),
    path(f"{_TEAM}join/", Joining.as_view(), name="league-join-squad"),
    path(f"{_TEAM}squad/", Squad.as_view(), name="league-squad"),
    path(f"{_TEAM}squad/<int:player>/", OneOfSquad.as_view(), name="league-one-of-squad"),
]
