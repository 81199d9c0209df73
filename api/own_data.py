"""The caller's own data: downloading it, and erasing it."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.clubs import TAG
from api.inputs import Body
from api.routes import Route, operation
from tournaments.players.models import NAME_LENGTH
from tournaments.privacy.download import personal_data
from tournaments.privacy.erasing import erase_player


class PersonalDataSerializer(s.Serializer[Any]):
    made_at = s.DateTimeField()
    player = s.DictField()
    records = s.DictField(help_text="Rows, by the field that refers to the player.")


class ErasureSerializer(Body):
    confirmation = s.CharField(max_length=NAME_LENGTH, help_text="The caller's name.")


class Download(Route):
    @operation(TAG, "All that is held about the caller", answer=PersonalDataSerializer)
    def get(self, request: Request) -> Response:
        return Response(PersonalDataSerializer(personal_data(self.by)).data)


class Erasure(Route):
    @operation(TAG, "Erase the caller, for good", body=ErasureSerializer)
    def post(self, request: Request) -> Response:
        """Refused during a match, and for a club's last owner. Results stay, under an alias."""
        erase_player(player=self.by, **self.body(ErasureSerializer))
        return Response(status=204)


urlpatterns = [
    path("me/data/", Download.as_view(), name="my-data"),
    path("me/erase/", Erasure.as_view(), name="erase-me"),
]
