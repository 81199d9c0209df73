"""Leagues: creating them, their settings, and their standings."""

from typing import Any

from django.http import HttpResponseBase
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.inputs import Moment
from api.leagues.lookups import TAG, find_league, find_season
from api.leagues.shapes import LeagueChangesSerializer, LeagueSerializer
from api.lookups import club_named
from api.polling import answer_poll, polled
from api.routes import Route, operation
from api.standings import RankedEntrySerializer, RowSerializer
from tournaments.events.models import Tournament
from tournaments.leagues.errands import errands_of
from tournaments.leagues.leagues import (
    create_league,
    delete_league,
    replace_calendar_key,
    update_league,
)
from tournaments.leagues.models import League
from tournaments.leagues.tables import Move, Table, tables_of
from tournaments.players.models import NAME_LENGTH


class LeagueFilters(s.Serializer[Any]):
    club = s.SlugField(source="club__slug", required=False)


class WhichSeason(s.Serializer[Any]):
    season = s.CharField(required=False, max_length=NAME_LENGTH, help_text="A number or a name.")


class LeagueRowSerializer(RowSerializer):
    team = s.IntegerField(allow_null=True)
    move = s.ChoiceField([each.value for each in Move], help_text="If the season ended now.")


class DivisionTableSerializer(s.Serializer[Any]):
    level = s.IntegerField()
    name = s.CharField()
    tournament = s.SlugField()
    status = s.ChoiceField(Tournament.Status.values)
    version = s.IntegerField()
    current = s.BooleanField(help_text="False while a newer result is being counted.")
    champion = RankedEntrySerializer(allow_null=True)
    rows = LeagueRowSerializer(many=True)


class LeagueStandingsSerializer(s.Serializer[Any]):
    """Only for the schema."""

    league = s.SlugField()
    season = s.IntegerField()
    name = s.CharField()
    current = s.BooleanField()
    divisions = DivisionTableSerializer(many=True)


class ErrandSerializer(s.Serializer[Any]):
    kind = s.ChoiceField(["invitation", "proposal", "substitute", "no_show", "result", "overdue"])
    league = s.SlugField(source="league.slug")
    summary = s.CharField()
    fixture = s.IntegerField(source="fixture_id", allow_null=True)
    team = s.IntegerField(source="team_id", help_text="The one that asks. For a result, yours.")
    at = Moment(allow_null=True)


class Leagues(Route):
    @operation(TAG, "List leagues", query=LeagueFilters, answer=LeagueSerializer(many=True))
    def get(self, request: Request) -> Response:
        found = League.objects.listed_for(request.user).filter(**self.query(LeagueFilters))
        return self.page(found.select_related("club"), LeagueSerializer)

    @operation(TAG, "Create a league", body=LeagueSerializer, answer=LeagueSerializer, status=201)
    def post(self, request: Request) -> Response:
        settings = self.body(LeagueSerializer)
        club = club_named(settings.pop("club")["slug"])
        league = create_league(club=club, by=self.by, **settings)
        return Response(LeagueSerializer(league).data, 201)


class OneLeague(Route):
    @operation(TAG, "A league", answer=LeagueSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(LeagueSerializer(find_league(request, slug)).data)

    @operation(TAG, "Change a league", body=LeagueChangesSerializer, answer=LeagueSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """`venue`, `time_zone` and `rules` are for the seasons that are made from now on."""
        league = find_league(request, slug, to_organize=True)
        league = update_league(league=league, by=self.by, **self.body(LeagueChangesSerializer))
        return Response(LeagueSerializer(league).data)

    @operation(TAG, "Delete a league that has no seasons")
    def delete(self, request: Request, slug: str) -> Response:
        delete_league(league=find_league(request, slug, to_organize=True), by=self.by)
        return Response(status=204)


class CalendarKey(Route):
    @operation(TAG, "Replace the calendar addresses", answer=LeagueSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """A private league's `calendar_path`, and its teams', stop working and get a new key."""
        league = find_league(request, slug, to_organize=True)
        self.body()
        return Response(LeagueSerializer(replace_calendar_key(league=league, by=self.by)).data)


class LeagueStandings(Route):
    @polled
    @operation(TAG, "Every division's table", query=WhichSeason, answer=LeagueStandingsSerializer)
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        """Of the current season unless one is named."""
        league = find_league(request, slug)
        season = find_season(league, self.query(WhichSeason).get("season"))
        divisions = [_table(table) for table in tables_of(season)]
        answer = {
            "league": league.slug,
            "season": season.number,
            "name": season.name,
            "current": all(division["current"] for division in divisions),
            "divisions": divisions,
        }
        return answer_poll(request, answer)


class Errands(Route):
    @operation(TAG, "What waits on the caller in leagues", answer=ErrandSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(errands_of(self.by), ErrandSerializer)


def _table(table: Table) -> dict[str, Any]:
    division, counted = table.division, table.standings
    return {
        "level": division.level,
        "name": division.name,
        "tournament": division.tournament.slug,
        "status": counted.status if counted else division.tournament.status,
        "version": counted.version if counted else 0,
        "current": table.is_current,
        "champion": table.champion,
        "rows": [
            line.row | {"team": line.team and line.team.pk, "move": line.move.value}
            for line in table.lines
            if counted
        ],
    }


urlpatterns = [
    path("leagues/", Leagues.as_view(), name="leagues"),
    path("leagues/<slug:slug>/", OneLeague.as_view(), name="league"),
    path("leagues/<slug:slug>/standings/", LeagueStandings.as_view(), name="league-standings"),
    path("leagues/<slug:slug>/calendar-key/", CalendarKey.as_view(), name="league-calendar-key"),
    path("me/league-errands/", Errands.as_view(), name="league-errands"),
]
