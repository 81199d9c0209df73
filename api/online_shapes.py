"""Online match day as the API answers it."""

from typing import Any

from django.db import models
from django.urls import reverse
from rest_framework import serializers as s
from rest_framework.utils.field_mapping import get_field_kwargs

from api.inputs import Body, Moment
from gameplay.bots import LEVELS
from tournaments.matches.calls import open_call
from tournaments.matches.cards import match_card
from tournaments.matches.models import DirectorCall, Handover, Match, OnlineSettings, SeatOffer
from tournaments.matches.online.absences import Measure
from tournaments.matches.online.forecast import Forecast, forecast
from tournaments.matches.online.live import LiveGame, LiveSeat, LiveSide, LiveTable
from tournaments.matches.online.settings import in_plain_words
from tournaments.matches.online.summons import Summons
from tournaments.matches.online.tables import open_games
from tournaments.matches.substitutes import handovers_in


def _in_the_models_range(name: str) -> s.IntegerField:
    stored = OnlineSettings._meta.get_field(name)
    assert isinstance(stored, models.IntegerField)
    limits = get_field_kwargs(name, stored)
    return s.IntegerField(
        required=False, min_value=limits["min_value"], max_value=limits["max_value"]
    )


class OnlineSettingsSerializer(Body):
    turn_seconds = _in_the_models_range("turn_seconds")
    bank_seconds = _in_the_models_range("bank_seconds")
    stand_in = s.CharField(required=False, help_text=f"A bot's level: {', '.join(LEVELS)}.")
    grace_minutes = _in_the_models_range("grace_minutes")
    no_show = s.ChoiceField(OnlineSettings.NoShow.values, required=False)
    absence_minutes = _in_the_models_range("absence_minutes")
    paused = s.BooleanField(read_only=True)
    in_words = s.SerializerMethodField()

    def get_in_words(self, terms: OnlineSettings) -> list[str]:
        return in_plain_words(terms.tournament, terms)


class SummonsSerializer(s.Serializer[Summons]):
    game = s.UUIDField(source="game_id")
    match = s.IntegerField(source="match.pk")
    tournament = s.CharField(source="match.tournament.slug")
    title = s.SerializerMethodField()
    path = s.SerializerMethodField(help_text="The table's page on this site.")
    has_sat = s.BooleanField()

    def get_title(self, summons: Summons) -> str:
        return f"{summons.match.tournament.name} · {summons.match.title}"

    def get_path(self, summons: Summons) -> str:
        return reverse("table", args=[summons.game_id])


class MyTableSerializer(s.Serializer[Any]):
    table = SummonsSerializer(allow_null=True)


class ForecastSerializer(s.Serializer[Forecast]):
    measure = s.ChoiceField([measure.value for measure in Measure])
    text = s.CharField()
    at = Moment(allow_null=True, help_text="Null if it waits only for someone to sit down.")


class HandoverSerializer(s.Serializer[Handover]):
    side = s.IntegerField(source="side.index")
    player = s.CharField(source="player.name")
    successor = s.CharField(source="successor.name")
    at = Moment()


class TableStateSerializer(s.Serializer[Any]):
    game = s.UUIDField(allow_null=True, help_text="The game that is open.")
    paused = s.BooleanField()
    director_called = s.BooleanField()
    forecast = ForecastSerializer(many=True, help_text="What will be done about empty seats.")
    handovers = HandoverSerializer(many=True, help_text="Who played, and was then replaced.")
    result = s.CharField(allow_null=True, help_text="The match's result, in words.")


def table_state(match: Match) -> dict[str, Any]:
    link = open_games(match.tournament_id).filter(match=match).first()
    card = match_card(match.pk) if match.status == Match.Status.FINISHED else None
    state = {
        "game": link and link.game_id,
        "paused": link is not None and link.game.paused,
        "director_called": open_call(match) is not None,
        "forecast": forecast(match) if link else [],
        "handovers": handovers_in(match),
        "result": str(card.result) if card and not card.sealed else None,
    }
    return TableStateSerializer(state).data


class CallSerializer(s.Serializer[DirectorCall]):
    match = s.IntegerField(source="match_id")
    by = s.CharField(source="called_by.name", allow_null=True)
    reason = s.CharField()
    at = Moment(source="called_at")


class SeatOfferSerializer(s.Serializer[SeatOffer]):
    id = s.IntegerField()
    club = s.CharField(source="match_game.match.tournament.club.slug")
    tournament = s.SlugField(source="match_game.match.tournament.slug")
    tournament_name = s.CharField(source="match_game.match.tournament.name")
    match = s.IntegerField(source="match_game.match_id")
    match_title = s.CharField(source="match_game.match.title")
    in_place_of = s.CharField(source="absent.name")


class LiveSeatSerializer(s.Serializer[LiveSeat]):
    name = s.CharField()
    bid = s.JSONField(allow_null=True, help_text='A number, "nil" or "blind_nil".')
    tricks = s.IntegerField(allow_null=True)
    on_turn = s.BooleanField()
    stand_in = s.BooleanField()
    absent = s.BooleanField()


class LiveSideSerializer(s.Serializer[LiveSide]):
    name = s.CharField()
    score = s.IntegerField(allow_null=True)
    contract = s.IntegerField(allow_null=True)
    tricks = s.IntegerField(allow_null=True)
    seats = LiveSeatSerializer(many=True)


class LiveGameSerializer(s.Serializer[LiveGame]):
    id = s.UUIDField()
    number = s.IntegerField(help_text="Within its match.")
    status = s.CharField()
    paused = s.BooleanField()
    hand_number = s.IntegerField()
    sides = LiveSideSerializer(many=True)


class LiveTableSerializer(s.Serializer[LiveTable]):
    match = s.IntegerField(source="card.id")
    table = s.IntegerField(source="card.match.table.number", allow_null=True)
    sealed = s.BooleanField(source="card.sealed")
    game = LiveGameSerializer(allow_null=True, help_text="Null if none is open, or it is sealed.")
