"""Online match day, as players and spectators see it, and the terms that it is played on."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.inputs import Body, Id
from api.lookups import find_match, find_tournament
from api.online_shapes import (
    CallSerializer,
    LiveTableSerializer,
    MyTableSerializer,
    OnlineSettingsSerializer,
    SeatOfferSerializer,
    TableStateSerializer,
    table_state,
)
from api.routes import Route, operation
from tournaments.matches import calls
from tournaments.matches.cards import match_cards
from tournaments.matches.models.calls import REASON_LENGTH
from tournaments.matches.online import offers
from tournaments.matches.online.live import live_tables
from tournaments.matches.online.settings import set_online_settings, settings_of
from tournaments.matches.online.summons import summons_for
from tournaments.players.roles import Power

TAG = "online play"


class LiveFilters(s.Serializer[Any]):
    stage = Id(source="round__stage__number", required=False)
    round = Id(source="round__number", required=False)


class NewCallSerializer(Body):
    reason = s.CharField(required=False, allow_blank=True, max_length=REASON_LENGTH)


class Settings(Route):
    @operation(TAG, "Clocks, and the terms for absence", answer=OnlineSettingsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(OnlineSettingsSerializer(settings_of(find_tournament(request, slug))).data)

    @operation(
        TAG,
        "Change the clocks, or the terms for absence",
        body=OnlineSettingsSerializer,
        answer=OnlineSettingsSerializer,
    )
    def patch(self, request: Request, slug: str) -> Response:
        """A game that is open keeps its clocks and its stand-in bot."""
        tournament = find_tournament(request, slug, to_organize=True)
        changes = self.body(OnlineSettingsSerializer)
        terms = set_online_settings(tournament=tournament, by=self.by, **changes)
        return Response(OnlineSettingsSerializer(terms).data)


class Live(Route):
    @operation(TAG, "Tables at a glance", query=LiveFilters, answer=LiveTableSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The matches that are called, or with `round` all of that round's."""
        chosen = self.query(LiveFilters)
        matches = find_tournament(request, slug).matches.exclude(key="").filter(**chosen)
        if "round__number" not in chosen:
            matches = matches.filter(called=True)
        return self.page(matches, LiveTableSerializer, lambda rows: live_tables(match_cards(rows)))


class MyTable(Route):
    @operation(TAG, "The table at which I am wanted", answer=MyTableSerializer)
    def get(self, request: Request) -> Response:
        return Response(MyTableSerializer({"table": summons_for(self.by)}).data)


class TableState(Route):
    @operation(TAG, "A match's table, and what it waits for", answer=TableStateSerializer)
    def get(self, request: Request, id: int) -> Response:
        return Response(table_state(find_match(request, id)))


class Call(Route):
    @operation(TAG, "Call the director", body=NewCallSerializer, answer=CallSerializer)
    def post(self, request: Request, id: int) -> Response:
        """For the match's players. A match has one open call at a time."""
        match, by = find_match(request, id), self.by
        call = calls.call_director(match=match, by=by, **self.body(NewCallSerializer))
        return Response(CallSerializer(call).data)

    @operation(TAG, "Mark a call as answered")
    def delete(self, request: Request, id: int) -> Response:
        calls.answer_call(match=find_match(request, id, needs=Power.KEEP_SCORE), by=self.by)
        return Response(status=204)


class Calls(Route):
    @operation(TAG, "Calls that wait for a director", answer=CallSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        tournament = find_tournament(request, slug, needs=Power.KEEP_SCORE)
        return self.page(calls.open_calls(tournament), CallSerializer)


class SeatOffers(Route):
    @operation(
        TAG, "Seats that I could take as a substitute", answer=SeatOfferSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        return self.page(offers.offers_for(self.by), SeatOfferSerializer)


class TakeSeat(Route):
    @operation(TAG, "Take an offered seat", answer=MyTableSerializer)
    def post(self, request: Request, id: int) -> Response:
        """The first to ask gets it, and must then sit in its game."""
        by = self.by
        self.body()
        offers.take_seat(offer_id=id, by=by)
        return Response(MyTableSerializer({"table": summons_for(by)}).data)


urlpatterns = [
    path("tournaments/<slug:slug>/online/", Settings.as_view(), name="online-settings"),
    path("tournaments/<slug:slug>/live/", Live.as_view(), name="live-tables"),
    path("tournaments/<slug:slug>/calls/", Calls.as_view(), name="director-calls"),
    path("matches/<int:id>/table/", TableState.as_view(), name="table-state"),
    path("matches/<int:id>/call/", Call.as_view(), name="director-call"),
    path("me/table/", MyTable.as_view(), name="my-table"),
    path("seat-offers/", SeatOffers.as_view(), name="seat-offers"),
    path("seat-offers/<int:id>/take/", TakeSeat.as_view(), name="take-seat"),
]
