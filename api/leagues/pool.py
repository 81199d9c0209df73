"""A league's pool of substitutes, and teams' requests to it."""

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from api.entry_shapes import WhoSerializer
from api.leagues.fixture_shapes import (
    AbsenteeSerializer,
    FixtureInFullSerializer,
    SeatRequestSerializer,
)
from api.leagues.fixtures import FIXTURE, fixture_answer
from api.leagues.lookups import TAG, find_league, fixture_to_captain
from api.leagues.shapes import NamedSerializer
from api.routes import Route, operation
from tournaments.leagues import pool
from tournaments.leagues.fixtures import find_fixture
from tournaments.players.models import Player


class Pool(Route):
    @operation(TAG, "The pool of substitutes", answer=NamedSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        players = Player.objects.filter(pools__league=find_league(request, slug))
        return self.page(players.order_by("pools__id"), NamedSerializer)

    @operation(TAG, "Put someone in it", body=WhoSerializer, answer=NamedSerializer, status=201)
    def post(self, request: Request, slug: str) -> Response:
        league = find_league(request, slug, to_organize=True)
        player = pool.join_pool(league=league, who=self.body(WhoSerializer), by=self.by)
        return Response(NamedSerializer(player).data, 201)


class JoiningPool(Route):
    @operation(TAG, "Join the pool of substitutes", answer=NamedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        league = find_league(request, slug)
        self.body()
        return Response(NamedSerializer(pool.join_pool(league=league, by=self.by)).data)


class OneOfPool(Route):
    @operation(TAG, "Leave the pool, or take someone out of it")
    def delete(self, request: Request, slug: str, player: int) -> Response:
        pool.leave_pool(league=find_league(request, slug), player_id=player, by=self.by)
        return Response(status=204)


class OpenSeats(Route):
    @operation(TAG, "Seats that need a substitute", answer=SeatRequestSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        found = pool.open_requests().filter(team__league=find_league(request, slug))
        return self.page(found, SeatRequestSerializer)


class Seats(Route):
    @operation(
        TAG,
        "Ask the pool for a substitute",
        body=AbsenteeSerializer,
        answer=SeatRequestSerializer,
        status=201,
    )
    def post(self, request: Request, slug: str, fixture: int) -> Response:
        found = fixture_to_captain(request, slug, fixture)
        asked = pool.ask_for_substitute(fixture=found, by=self.by, **self.body(AbsenteeSerializer))
        return Response(SeatRequestSerializer(asked).data, 201)


class OneSeat(Route):
    @operation(TAG, "Take back a request for a substitute")
    def delete(self, request: Request, slug: str, fixture: int, seat_request: int) -> Response:
        found = fixture_to_captain(request, slug, fixture)
        pool.cancel_request(fixture=found, request_id=seat_request, by=self.by)
        return Response(status=204)


class TakingSeat(Route):
    @operation(TAG, "Take the seat, as one of the pool", answer=FixtureInFullSerializer)
    def post(self, request: Request, slug: str, fixture: int, seat_request: int) -> Response:
        """The first eligible player has it. Anyone later gets 409 with the code `taken`."""
        found = find_fixture(find_league(request, slug), fixture)
        self.body()
        pool.accept_request(fixture=found, request_id=seat_request, by=self.by)
        return fixture_answer(request, found)


_SEAT = f"{FIXTURE}seats/<int:seat_request>/"
urlpatterns = [
    path("leagues/<slug:slug>/pool/", Pool.as_view(), name="league-pool"),
    path("leagues/<slug:slug>/pool/join/", JoiningPool.as_view(), name="league-join-pool"),
    path("leagues/<slug:slug>/pool/<int:player>/", OneOfPool.as_view(), name="league-one-of-pool"),
    path("leagues/<slug:slug>/seats/", OpenSeats.as_view(), name="league-open-seats"),
    path(f"{FIXTURE}seats/", Seats.as_view(), name="league-seats"),
    path(_SEAT, OneSeat.as_view(), name="league-seat"),
    path(f"{_SEAT}accept/", TakingSeat.as_view(), name="league-take-seat"),
]
