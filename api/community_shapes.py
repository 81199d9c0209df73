from typing import Any

from rest_framework import serializers as s

from api.inputs import Body
from gameplay.rules import PRESETS
from tournaments.community.leaderboards import Board, Period
from tournaments.community.models import NOTE_LENGTH, Wanted


class PersonSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    name = s.CharField()


class ClubSerializer(s.Serializer[Any]):
    slug = s.SlugField()
    name = s.CharField()
    time_zone = s.CharField()
    members = s.IntegerField()
    joined = s.BooleanField(help_text="Whether the caller is a member.")


class LeaderboardQuerySerializer(s.Serializer[Any]):
    board = s.ChoiceField(Board.values, default=Board.WINS.value)
    period = s.ChoiceField(Period.values, default=Period.ALL.value)


class LeaderSerializer(s.Serializer[Any]):
    rank = s.IntegerField()
    player = s.IntegerField(source="record.player_id")
    name = s.CharField(source="record.name")
    played = s.IntegerField(source="record.played")
    wins = s.IntegerField(source="record.wins")
    rate = s.FloatField(source="record.rate", help_text="From 0 to 1.")
    titles = s.IntegerField(source="record.titles")


class NewTableSerializer(Body):
    preset = s.ChoiceField(list(PRESETS), default="standard")


class OpenTableSerializer(s.Serializer[Any]):
    game = s.UUIDField(source="game.pk")
    preset = s.CharField(source="preset.name")
    seated = s.ListField(child=s.CharField(), source="names")
    free_seats = s.IntegerField()
    opened_at = s.DateTimeField(source="game.created_at")


class NewAnswerSerializer(Body):
    note = s.CharField(max_length=NOTE_LENGTH, allow_blank=True, default="")


class NewWantedSerializer(NewAnswerSerializer):
    kind = s.ChoiceField(Wanted.Kind.values)
    tournament = s.SlugField(
        source="event", required=False, max_length=50, help_text="A tournament of the club."
    )


class WantedAnswerSerializer(s.Serializer[Any]):
    player = PersonSerializer()
    note = s.CharField()
    at = s.DateTimeField()


class WantedSerializer(s.Serializer[Any]):
    id = s.IntegerField(source="post.pk")
    kind = s.ChoiceField(Wanted.Kind.values, source="post.kind")
    author = PersonSerializer(source="post.author")
    tournament = s.SlugField(source="post.tournament.slug", allow_null=True)
    note = s.CharField(source="post.note")
    at = s.DateTimeField(source="post.at")
    answer_count = s.IntegerField()
    answers = WantedAnswerSerializer(
        many=True, help_text="All of them for the author. Anyone else gets only their own."
    )
