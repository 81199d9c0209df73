"""A club's webhooks, and what became of their deliveries."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.inputs import Body, Moment
from api.lookups import find_own_club
from api.routes import Route, operation
from tournaments.webhooks import managing
from tournaments.webhooks.models import URL_LENGTH, Delivery, Webhook

TAG = "webhooks"


class Opposite(s.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        return not super().to_internal_value(data)

    def to_representation(self, value: Any) -> bool:
        return not value


class WebhookSerializer(Body):
    id = s.IntegerField(read_only=True)
    url = s.CharField(max_length=URL_LENGTH)
    paused = Opposite(source="is_active", required=False)
    created_at = Moment(read_only=True)


class WebhookChangeSerializer(WebhookSerializer):
    url = s.CharField(max_length=URL_LENGTH, required=False)


class SecretWebhookSerializer(WebhookSerializer):
    secret = s.CharField(read_only=True, help_text="What its messages are signed with.")


class AttemptSerializer(s.Serializer[Any]):
    at = s.DateTimeField()
    status = s.IntegerField(allow_null=True, help_text="The receiver's, if it answered.")
    error = s.CharField(allow_blank=True)


class DeliverySerializer(s.Serializer[Any]):
    id = s.IntegerField()
    message_id = s.UUIDField(help_text="Sent as `Webhook-Id`.")
    type = s.ChoiceField(["standings.updated", "ping"])
    tournament = s.SlugField(source="tournament.slug", allow_null=True)
    version = s.IntegerField(allow_null=True)
    status = s.ChoiceField(Delivery.Status.values)
    attempts = AttemptSerializer(many=True)
    due_at = Moment(allow_null=True)
    created_at = Moment()


def _find(request: Request, slug: str, pk: int) -> Webhook:
    return get_object_or_404(find_own_club(request, slug).webhooks, pk=pk)


class Webhooks(Route):
    @operation(TAG, "A club's webhooks", answer=WebhookSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(find_own_club(request, slug).webhooks.all(), WebhookSerializer)

    @operation(
        TAG, "Add a webhook", body=WebhookSerializer, answer=SecretWebhookSerializer, status=201
    )
    def post(self, request: Request, slug: str) -> Response:
        """From now on it is sent the standings of the club's tournaments, private ones too."""
        club = find_own_club(request, slug)
        webhook = managing.add_webhook(club=club, by=self.by, **self.body(WebhookSerializer))
        return Response(SecretWebhookSerializer(webhook).data, 201)


class OneWebhook(Route):
    @operation(TAG, "A webhook", answer=WebhookSerializer)
    def get(self, request: Request, slug: str, id: int) -> Response:
        return Response(WebhookSerializer(_find(request, slug, id)).data)

    @operation(
        TAG,
        "Move, pause or resume a webhook",
        body=WebhookChangeSerializer,
        answer=WebhookSerializer,
    )
    def patch(self, request: Request, slug: str, id: int) -> Response:
        webhook = managing.change_webhook(
            webhook=_find(request, slug, id), by=self.by, **self.body(WebhookChangeSerializer)
        )
        return Response(WebhookSerializer(webhook).data)

    @operation(TAG, "Delete a webhook and its log")
    def delete(self, request: Request, slug: str, id: int) -> Response:
        managing.delete_webhook(webhook=_find(request, slug, id), by=self.by)
        return Response(status=204)


class Secret(Route):
    @operation(TAG, "Replace a webhook's secret", answer=SecretWebhookSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        webhook = _find(request, slug, id)
        self.body()
        webhook = managing.replace_secret(webhook=webhook, by=self.by)
        return Response(SecretWebhookSerializer(webhook).data)


class Ping(Route):
    @operation(TAG, "Send a test message", answer=DeliverySerializer, status=201)
    def post(self, request: Request, slug: str, id: int) -> Response:
        webhook = _find(request, slug, id)
        self.body()
        return Response(DeliverySerializer(managing.ping(webhook=webhook, by=self.by)).data, 201)


class Deliveries(Route):
    @operation(TAG, "A webhook's log, newest first", answer=DeliverySerializer(many=True))
    def get(self, request: Request, slug: str, id: int) -> Response:
        log = _find(request, slug, id).deliveries.select_related("tournament")
        return self.page(log, DeliverySerializer)


class Again(Route):
    @operation(TAG, "Send a delivery again", answer=DeliverySerializer, status=201)
    def post(self, request: Request, slug: str, id: int, delivery: int) -> Response:
        """It makes a new delivery, with the standings as they are now."""
        earlier = get_object_or_404(_find(request, slug, id).deliveries, pk=delivery)
        self.body()
        made = managing.send_again(delivery=earlier, by=self.by)
        return Response(DeliverySerializer(made).data, 201)


_ONE = "clubs/<slug:slug>/webhooks/<int:id>/"
urlpatterns = [
    path("clubs/<slug:slug>/webhooks/", Webhooks.as_view(), name="webhooks"),
    path(_ONE, OneWebhook.as_view(), name="webhook"),
    path(f"{_ONE}secret/", Secret.as_view(), name="webhook-secret"),
    path(f"{_ONE}ping/", Ping.as_view(), name="webhook-ping"),
    path(f"{_ONE}deliveries/", Deliveries.as_view(), name="webhook-deliveries"),
    path(f"{_ONE}deliveries/<int:delivery>/again/", Again.as_view(), name="webhook-again"),
]
