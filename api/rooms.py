"""The room of an event at real tables: its tables, their cards and the round clock."""

from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.auth import require_writing
from api.inputs import Body, Id
from api.lookups import find_tournament
from api.routes import Route, operation
from gameplay.refusals import Invalid
from tournaments.events.models import Tournament
from tournaments.hall import clock, room
from tournaments.hall.models import TableCard
from tournaments.hall.table_cards import replace_code, table_card_url, table_cards
from tournaments.matches.models import Table
from tournaments.matches.models.tables import TABLE_NAME_LENGTH
from tournaments.matches.tables import room_of, room_tables
from tournaments.players.roles import Power

TAG = "real tables"


class RoomSerializer(Body):
    table_count = s.IntegerField(allow_null=True, required=False, help_text="Null for no limit.")
    confirm_minutes = s.IntegerField(
        allow_null=True, required=False, help_text="Null if reports never confirm themselves."
    )
    line = s.ListField(
        child=s.IntegerField(), read_only=True, help_text="The matches that wait for a table."
    )


class RoomTableSerializer(Body):
    number = s.IntegerField(read_only=True)
    name = s.CharField(max_length=TABLE_NAME_LENGTH, allow_blank=True, required=False)
    title = s.CharField(source="__str__", read_only=True, help_text="Its name, or `Table 4`.")
    in_use = s.BooleanField(required=False)


class ArrangedTableSerializer(RoomTableSerializer):
    fixed_for = Id(source="fixed_for_id", allow_null=True, required=False, help_text="An entry.")


class PrintedCardSerializer(s.Serializer[TableCard]):
    table = ArrangedTableSerializer()
    code = s.CharField(source="typed_code")
    path = s.SerializerMethodField(help_text="For its QR code, after the site's address.")

    def get_path(self, card: TableCard) -> str:
        return table_card_url(card.table)


class RoundClockSerializer(s.Serializer[Any]):
    seconds_left = s.FloatField(allow_null=True, help_text="Null when no clock is set.")
    paused = s.BooleanField()


class ClockCommandSerializer(Body):
    action = s.ChoiceField(["start", "pause", "resume", "extend", "clear"])
    minutes = s.IntegerField(required=False, help_text="To start with, or to add.")


class Room(Route):
    @operation(TAG, "The room", answer=RoomSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return _room(find_tournament(request, slug))

    @operation(TAG, "Arrange the room", body=RoomSerializer, answer=RoomSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        event = find_tournament(request, slug, to_organize=True)
        body = self.body(RoomSerializer)
        with transaction.atomic():
            if "table_count" in body:
                room.set_table_count(tournament=event, table_count=body["table_count"], by=self.by)
            if "confirm_minutes" in body:
                minutes = body["confirm_minutes"]
                room.set_confirm_minutes(tournament=event, minutes=minutes, by=self.by)
        return _room(event)


class Tables(Route):
    @operation(TAG, "The room's tables", answer=RoomTableSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(room_tables(find_tournament(request, slug)), RoomTableSerializer)


class OneTable(Route):
    @operation(TAG, "Change a table", body=ArrangedTableSerializer, answer=ArrangedTableSerializer)
    def patch(self, request: Request, slug: str, number: int) -> Response:
        table = _table(request, slug, number)
        body = self.body(ArrangedTableSerializer)
        entry_id = body.get("fixed_for_id", table.fixed_for_id)
        entry = table.tournament.entries.filter(pk=entry_id).first()
        if entry_id and entry is None:
            sentence = _("Choose an entry of this tournament.")
            raise Invalid(sentence, fields={"fixed_for": sentence})
        name, in_use = body.get("name", table.name), body.get("in_use", table.in_use)
        table = room.set_table(
            table=table, setting=room.TableSetting(name, in_use, entry), by=self.by
        )
        return Response(ArrangedTableSerializer(table).data)


class Cards(Route):
    @operation(TAG, "Each table's secret code", answer=PrintedCardSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        require_writing(request.auth)
        cards = table_cards(find_tournament(request, slug, needs=Power.KEEP_SCORE))
        return self.page(cards, PrintedCardSerializer)


class NewCode(Route):
    @operation(TAG, "Replace a table's code", answer=PrintedCardSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        table = _table(request, slug, number)
        self.body()
        return Response(PrintedCardSerializer(replace_code(table=table, by=self.by)).data)


class Clock(Route):
    @operation(TAG, "The round clock", answer=RoundClockSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return _clock(find_tournament(request, slug))

    @operation(TAG, "Run the round clock", body=ClockCommandSerializer, answer=RoundClockSerializer)
    def post(self, request: Request, slug: str) -> Response:
        tournament = find_tournament(request, slug, needs=Power.KEEP_SCORE)
        clock.run_clock(tournament=tournament, by=self.by, **self.body(ClockCommandSerializer))
        return _clock(tournament)


def _table(request: Request, slug: str, number: int) -> Table:
    tables = room_tables(find_tournament(request, slug, to_organize=True))
    return get_object_or_404(tables, number=number)


def _room(tournament: Tournament) -> Response:
    line = list(room.line_of(tournament).values_list("pk", flat=True))
    return Response({**RoomSerializer(room_of(tournament)).data, "line": line})


def _clock(tournament: Tournament) -> Response:
    reading = clock.read_clock(tournament) or {"seconds_left": None, "paused": False}
    return Response(RoundClockSerializer(reading).data)


_EVENT = "tournaments/<slug:slug>/"

urlpatterns = [
    path(f"{_EVENT}room/", Room.as_view(), name="room"),
    path(f"{_EVENT}tables/", Tables.as_view(), name="tables"),
    path(f"{_EVENT}tables/<int:number>/", OneTable.as_view(), name="one-table"),
    path(f"{_EVENT}tables/<int:number>/new-code/", NewCode.as_view(), name="table-new-code"),
    path(f"{_EVENT}table-cards/", Cards.as_view(), name="table-cards"),
    path(f"{_EVENT}round-clock/", Clock.as_view(), name="round-clock"),
]
