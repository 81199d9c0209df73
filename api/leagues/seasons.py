"""Seasons: making one, moving a round, and closing it."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.leagues.lookups import TAG, find_league
from api.leagues.shapes import (
    ClosingSerializer,
    NamedSerializer,
    NewSeasonSerializer,
    SeasonRoundSerializer,
    SeasonSerializer,
    WhenSerializer,
    moment_of,
)
from api.routes import Route, operation
from tournaments.leagues.closing import close_season, proposal, why_not_closable
from tournaments.leagues.models import League, Season
from tournaments.leagues.moving import move_night
from tournaments.leagues.seasons import create_season, delete_season
from tournaments.leagues.timetable import Terms


class ProposedDivisionSerializer(s.Serializer[Any]):
    name = s.CharField()
    teams = NamedSerializer(many=True)


class PromotionsSerializer(s.Serializer[Any]):
    obstacle = s.CharField(allow_null=True, help_text="Why it cannot be closed yet.")
    divisions = ProposedDivisionSerializer(many=True, help_text="They can be sent back, changed.")


class ClosedSerializer(s.Serializer[Any]):
    closed = SeasonSerializer()
    next = SeasonSerializer(allow_null=True)


def _in_full(league: League) -> QuerySet[Season]:
    return league.seasons.prefetch_related(
        "nights", "divisions__tournament", "divisions__teams__entry"
    )


def _to_organize(request: Request, slug: str, number: int) -> Season:
    return get_object_or_404(find_league(request, slug, to_organize=True).seasons, number=number)


class Seasons(Route):
    @operation(TAG, "List a league's seasons", answer=SeasonSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(_in_full(find_league(request, slug)), SeasonSerializer)

    @operation(TAG, "Make a season", body=NewSeasonSerializer, answer=SeasonSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """With all its fixtures. Each division is a tournament, which has started."""
        league = find_league(request, slug, to_organize=True)
        given = self.body(NewSeasonSerializer)
        divisions = given.pop("divisions")
        season = create_season(league=league, terms=Terms(**given), divisions=divisions, by=self.by)
        return Response(SeasonSerializer(_in_full(league).get(pk=season.pk)).data, 201)


class OneSeason(Route):
    @operation(TAG, "A season", answer=SeasonSerializer)
    def get(self, request: Request, slug: str, season: int) -> Response:
        found = get_object_or_404(_in_full(find_league(request, slug)), number=season)
        return Response(SeasonSerializer(found).data)

    @operation(TAG, "Delete the latest season, if it has no result")
    def delete(self, request: Request, slug: str, season: int) -> Response:
        delete_season(season=_to_organize(request, slug, season), by=self.by)
        return Response(status=204)


class Closing(Route):
    @operation(TAG, "The proposed promotions and relegations", answer=PromotionsSerializer)
    def get(self, request: Request, slug: str, season: int) -> Response:
        found = _to_organize(request, slug, season)
        answer = {"obstacle": why_not_closable(found) or None, "divisions": proposal(found)}
        return Response(PromotionsSerializer(answer).data)

    @operation(
        TAG, "Close a season, and open the next", body=ClosingSerializer, answer=ClosedSerializer
    )
    def post(self, request: Request, slug: str, season: int) -> Response:
        found = _to_organize(request, slug, season)
        given = self.body(ClosingSerializer).get("next")
        divisions = given.pop("divisions", None) if given else None
        terms = Terms(**given) if given else None
        opened = close_season(season=found, following=terms, divisions=divisions, by=self.by)
        seasons = _in_full(found.league)
        answer = {"closed": seasons.get(pk=found.pk), "next": opened and seasons.get(pk=opened.pk)}
        return Response(ClosedSerializer(answer).data)


class OneRound(Route):
    @operation(TAG, "Move a whole round", body=WhenSerializer, answer=SeasonRoundSerializer)
    def put(self, request: Request, slug: str, season: int, round: int) -> Response:
        """Fixtures that have begun, were postponed or have an agreed time stay where they are."""
        within = _to_organize(request, slug, season)
        found = get_object_or_404(within.nights, number=round)
        starts_at = moment_of(self.body(WhenSerializer), within.time_zone)
        moved = move_night(night=found, starts_at=starts_at, by=self.by)
        return Response(SeasonRoundSerializer(moved).data)


_SEASON = "leagues/<slug:slug>/seasons/<int:season>/"
urlpatterns = [
    path("leagues/<slug:slug>/seasons/", Seasons.as_view(), name="league-seasons"),
    path(_SEASON, OneSeason.as_view(), name="league-season"),
    path(f"{_SEASON}close/", Closing.as_view(), name="league-close"),
    path(f"{_SEASON}rounds/<int:round>/", OneRound.as_view(), name="league-round"),
]
