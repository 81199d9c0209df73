"""Series: points by finishing place, over a club's tournaments."""

from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.circuit_shapes import (
    ClubFilter,
    NamedChanges,
    NamedSerializer,
    SlugOf,
    by_slug,
    find,
    own_club,
)
from api.community_shapes import PersonSerializer
from api.inputs import Body, Many, Moment
from api.polling import answer_poll, polled
from api.routes import Route, operation
from tournaments.circuit.models import Series
from tournaments.circuit.series import managing
from tournaments.circuit.series.periods import period_of, periods_of
from tournaments.circuit.series.table import table_of

TAG = "series"


class SeriesSerializer(NamedSerializer):
    period = s.ChoiceField(Series.Period.values, required=False)
    first_day = s.DateField(required=False, help_text="By default, the first of this month.")
    last_day = s.DateField(required=False, allow_null=True)
    points = Many(
        child=s.IntegerField(), most=managing.MAX_PLACES, required=False, help_text="By place."
    )
    points_for_playing = s.IntegerField(required=False, help_text="For any lower place.")
    best = s.IntegerField(required=False, allow_null=True, help_text="Null counts every result.")
    counts_all = s.BooleanField(
        required=False,
        help_text="Every public tournament of the club. A league's division counts only if added.",
    )


class SeriesChangesSerializer(NamedChanges, SeriesSerializer):
    pass


class SeriesMonth(s.Serializer[Any]):
    month = s.RegexField(r"^[0-9]{4}-[0-9]{2}$", required=False, help_text="As 2027-03.")


class SeriesAdditionSerializer(Body):
    tournament = SlugOf()


class SeriesEventSerializer(s.Serializer[Any]):
    """`slug` and `name` are null for a tournament that the caller may not find."""

    slug = s.CharField(allow_null=True)
    name = s.CharField(allow_null=True)
    status = s.CharField()
    held_at = Moment()


class SeriesFinishSerializer(s.Serializer[Any]):
    tournament = SeriesEventSerializer(source="event")
    place = s.IntegerField()
    points = s.IntegerField()
    counted = s.BooleanField(help_text="Whether it is among the player's best.")


class SeriesRowSerializer(s.Serializer[Any]):
    rank = s.IntegerField()
    player = PersonSerializer()
    points = s.IntegerField()
    finishes = SeriesFinishSerializer(many=True)


class SeriesTableSerializer(s.Serializer[Any]):
    series = s.CharField()
    month = s.CharField(source="table.period.month", allow_null=True)
    months = s.ListField(child=s.CharField(), help_text="All that have a table, newest first.")
    first_day = s.DateField(source="table.period.first_day")
    last_day = s.DateField(source="table.period.last_day", allow_null=True)
    best = s.IntegerField(source="table.period.scoring.best", allow_null=True)
    tournaments = SeriesEventSerializer(source="table.events", many=True)
    rows = SeriesRowSerializer(source="table.rows", many=True)


class AllSeries(Route):
    @operation(TAG, "List series", query=ClubFilter, answer=SeriesSerializer(many=True))
    def get(self, request: Request) -> Response:
        found = Series.objects.filter(**self.query(ClubFilter)).select_related("club")
        return self.page(found, SeriesSerializer)

    @operation(TAG, "Create a series", body=SeriesSerializer, answer=SeriesSerializer, status=201)
    def post(self, request: Request) -> Response:
        settings = self.body(SeriesSerializer)
        club = own_club(request, settings)
        made = managing.create_series(club=club, by=self.by, **settings)
        return Response(SeriesSerializer(made).data, 201)


class OneSeries(Route):
    @operation(TAG, "A series", answer=SeriesSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(SeriesSerializer(find(Series, request, slug)).data)

    @operation(TAG, "Change a series", body=SeriesChangesSerializer, answer=SeriesSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Past months keep the points that they had."""
        series = find(Series, request, slug, to_organize=True)
        changes = self.body(SeriesChangesSerializer)
        series = managing.update_series(series=series, by=self.by, **changes)
        return Response(SeriesSerializer(series).data)

    @operation(TAG, "Delete a series, keeping its tournaments")
    def delete(self, request: Request, slug: str) -> Response:
        managing.delete_series(series=find(Series, request, slug, to_organize=True), by=self.by)
        return Response(status=204)


class SeriesStandings(Route):
    @polled
    @operation(TAG, "Its table", query=SeriesMonth, answer=SeriesTableSerializer)
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        """A permanent address for the current table, with each row's working."""
        series = find(Series, request, slug)
        period = period_of(series, self.query(SeriesMonth).get("month"))
        answer = {
            "series": series.slug,
            "months": [each.month for each in periods_of(series) if each.month],
            "table": table_of(series, period, request.user),
        }
        return answer_poll(request, SeriesTableSerializer(answer).data)


class SeriesTournaments(Route):
    @operation(TAG, "Have a tournament count", body=SeriesAdditionSerializer)
    def post(self, request: Request, slug: str) -> Response:
        series = find(Series, request, slug, to_organize=True)
        wanted = self.body(SeriesAdditionSerializer)["tournament"]
        tournament = by_slug(series.club.tournaments.all(), wanted, "tournament")
        managing.add_tournament(series=series, tournament=tournament, by=self.by)
        return Response(status=204)


class SeriesTournament(Route):
    @operation(TAG, "Stop a tournament from counting")
    def delete(self, request: Request, slug: str, tournament: str) -> Response:
        series = find(Series, request, slug, to_organize=True)
        found = get_object_or_404(series.club.tournaments, slug=tournament)
        managing.remove_tournament(series=series, tournament=found, by=self.by)
        return Response(status=204)


_ONE = "series/<slug:slug>/"
urlpatterns = [
    path("series/", AllSeries.as_view(), name="all-series"),
    path(_ONE, OneSeries.as_view(), name="series"),
    path(f"{_ONE}standings/", SeriesStandings.as_view(), name="series-standings"),
    path(f"{_ONE}tournaments/", SeriesTournaments.as_view(), name="series-add"),
    path(f"{_ONE}tournaments/<slug:tournament>/", SeriesTournament.as_view(), name="series-remove"),
]
