"""Chat, with the same routes under a club and under a game, and the caller's mutes."""

from typing import Any

from django.urls import URLPattern, path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.community_shapes import PersonSerializer
from api.inputs import Body, Id
from api.routes import Route, operation
from tournaments.community import chat, mutes
from tournaments.community.models import MESSAGE_LENGTH, Phrase
from tournaments.community.presenting import line_json, surroundings_json
from tournaments.community.reports import file_report
from tournaments.community.rooms import Line, find_room, read_room
from tournaments.community.voice import MaySay, voice_in
from tournaments.players.models import REASON_LENGTH

TAG = "chat"


class ChatLineSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    author = PersonSerializer()
    text = s.CharField()
    at = s.DateTimeField()


class VoiceSerializer(s.Serializer[Any]):
    may_say = s.ChoiceField([each.value for each in MaySay])
    code = s.CharField()
    why = s.CharField(help_text="A sentence for the caller, unless they may say anything.")
    until = s.DateTimeField(allow_null=True)


class PhraseSerializer(s.Serializer[Any]):
    key = s.CharField()
    text = s.CharField()


class ChatSerializer(s.Serializer[Any]):
    messages = ChatLineSerializer(many=True, help_text="The latest 100, oldest first.")
    people = PersonSerializer(many=True, help_text="Who is in the club now, or has a seat.")
    muted = PersonSerializer(many=True)
    voice = VoiceSerializer()
    phrases = PhraseSerializer(many=True)


class SaySerializer(Body):
    text = s.CharField(max_length=MESSAGE_LENGTH, required=False)
    phrase = s.ChoiceField(Phrase.values, required=False)


class NewMuteSerializer(Body):
    player = Id(source="player_id")


class NewReportSerializer(Body):
    message = Id(source="message_id", required=False)
    player = Id(source="player_id", required=False)
    reason = s.CharField(max_length=REASON_LENGTH, allow_blank=True, default="")


class FiledReportSerializer(s.Serializer[Any]):
    id = s.IntegerField()


class Chat(Route):
    @operation(TAG, "A chat, as the caller sees it", answer=ChatSerializer)
    def get(self, request: Request, **where: Any) -> Response:
        room, muted = find_room(self.by, **where), mutes.muted_by(self.by)
        scene = read_room(room)
        messages = [line_json(line) for line in scene.lines_without(muted)]
        surroundings = surroundings_json(scene.people, muted, voice_in(room, self.by))
        return Response({"messages": messages, **surroundings})

    @operation(TAG, "Say something", body=SaySerializer, answer=ChatLineSerializer, status=201)
    def post(self, request: Request, **where: Any) -> Response:
        """Either a `text` or a `phrase`."""
        room = find_room(self.by, **where)
        message = chat.say(room=room, by=self.by, **self.body(SaySerializer))
        return Response(line_json(Line.of(message)), 201)


class ChatMutes(Route):
    @operation(TAG, "Mute someone in this chat", body=NewMuteSerializer)
    def post(self, request: Request, **where: Any) -> Response:
        """For the caller alone, and in every chat."""
        mutes.mute(room=find_room(self.by, **where), by=self.by, **self.body(NewMuteSerializer))
        return Response(status=204)


class ChatReports(Route):
    @operation(
        TAG,
        "Report a message or a player",
        body=NewReportSerializer,
        answer=FiledReportSerializer,
        status=201,
    )
    def post(self, request: Request, **where: Any) -> Response:
        """A report about a `player` needs a `reason`."""
        room = find_room(self.by, **where)
        report = file_report(room=room, by=self.by, **self.body(NewReportSerializer))
        return Response(FiledReportSerializer(report).data, 201)


class OwnMutes(Route):
    @operation(TAG, "Whom the caller has muted", answer=PersonSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(mutes.muted_by(self.by), PersonSerializer)


class OwnMute(Route):
    @operation(TAG, "Unmute a player")
    def delete(self, request: Request, id: int) -> Response:
        mutes.unmute(player_id=id, by=self.by)
        return Response(status=204)


def _chat_under(prefix: str, name: str) -> list[URLPattern]:
    return [
        path(f"{prefix}/chat/", Chat.as_view(), name=f"{name}-chat"),
        path(f"{prefix}/chat/mutes/", ChatMutes.as_view(), name=f"{name}-chat-mutes"),
        path(f"{prefix}/chat/reports/", ChatReports.as_view(), name=f"{name}-chat-reports"),
    ]


urlpatterns = [
    *_chat_under("clubs/<slug:slug>", "club"),
    *_chat_under("games/<uuid:game_id>", "game"),
    path("me/mutes/", OwnMutes.as_view(), name="own-mutes"),
    path("me/mutes/<int:id>/", OwnMute.as_view(), name="own-mute"),
]
