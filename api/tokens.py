"""The caller's own tokens."""

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.inputs import Body, Moment
from api.routes import Route, operation
from tournaments.players.models import NAME_LENGTH
from tournaments.players.tokens import issue_token, revoke_token, tokens_of

TAG = "tokens"


class TokenSerializer(Body):
    id = s.CharField(source="public_id", read_only=True)
    name = s.CharField(max_length=NAME_LENGTH, help_text="What it is for.")
    can_write = s.BooleanField(default=False)
    created_at = Moment(source="created", read_only=True)


class NewTokenSerializer(TokenSerializer):
    key = s.CharField(read_only=True, help_text="It is not shown again.")


class Tokens(Route):
    @operation(TAG, "The caller's tokens", answer=TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(tokens_of(self.by), TokenSerializer)

    @operation(TAG, "Make a token", body=TokenSerializer, answer=NewTokenSerializer, status=201)
    def post(self, request: Request) -> Response:
        """It can only read, unless `can_write` is true."""
        token, key = issue_token(by=self.by, **self.body(TokenSerializer))
        answer = {**TokenSerializer(token).data, "key": key}
        return Response(answer, 201, headers={"Cache-Control": "no-store"})


class OneToken(Route):
    @operation(TAG, "Revoke a token")
    def delete(self, request: Request, id: str) -> Response:
        revoke_token(token_id=id, by=self.by)
        return Response(status=204)


urlpatterns = [
    path("me/tokens/", Tokens.as_view(), name="tokens"),
    path("me/tokens/<slug:id>/", OneToken.as_view(), name="token"),
]
