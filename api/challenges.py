"""Challenges on a ladder. An accepted one has a `match`, which is played like any other."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.circuit_shapes import find
from api.community_shapes import PersonSerializer
from api.inputs import Body, Id, Moment
from api.ladders import TAG, ClimberSerializer
from api.routes import Route, operation
from tournaments.circuit.ladders import challenges
from tournaments.circuit.ladders.board import challenge_cards
from tournaments.circuit.models import Challenge, Ladder

_PARTNER = "On a ladder of players: a player on it. Online, none means a bot."


class ChallengeSerializer(s.Serializer[Any]):
    id = s.IntegerField(source="challenge.pk")
    ladder = s.CharField(source="challenge.ladder.slug")
    status = s.ChoiceField([*Challenge.Status.values, "played"], source="state")
    challenger = ClimberSerializer(source="challenge.challenger")
    defender = ClimberSerializer(source="challenge.defender")
    challenger_partner = PersonSerializer(source="challenge.challenger_partner", allow_null=True)
    defender_partner = PersonSerializer(source="challenge.defender_partner", allow_null=True)
    created_at = Moment(source="challenge.made_at")
    starts_at = Moment(source="challenge.starts_at", allow_null=True)
    offer = s.IntegerField(source="challenge.offers", help_text="Counts the times offered.")
    waits_on = s.IntegerField(source="challenge.waits_on.pk", allow_null=True)
    deadline = Moment(source="challenge.deadline", help_text="To answer, and then to play.")
    match = s.IntegerField(source="match.id", allow_null=True, help_text="The defender is side 0.")
    tournament = s.CharField(source="challenge.tournament.slug", allow_null=True)
    winner = s.IntegerField(source="winner.pk", allow_null=True, help_text="A climber's id.")


class NewChallengeSerializer(Body):
    defender = Id(source="defender_id", help_text="A climber's id.")
    starts_at = Moment(required=False, allow_null=True, help_text="Needed online.")
    partner = Id(source="partner_id", required=False, allow_null=True, help_text=_PARTNER)


class ChallengeAnswerSerializer(Body):
    partner = Id(source="partner_id", required=False, allow_null=True, help_text=_PARTNER)
    offer = s.IntegerField(required=False, help_text="The one that you saw. A mismatch is 409.")


class ChallengeOfferSerializer(ChallengeAnswerSerializer):
    starts_at = Moment()


class ChallengeFilter(s.Serializer[Any]):
    open = s.BooleanField(required=False, help_text="Only those still to be answered or played.")


def find_challenge(pk: int) -> Challenge:
    return get_object_or_404(Challenge.objects.in_full(), pk=pk)


def answer(pk: int, status: int = 200) -> Response:
    return Response(ChallengeSerializer(challenge_cards([find_challenge(pk)])[0]).data, status)


class Challenges(Route):
    @operation(TAG, "Its challenges", query=ChallengeFilter, answer=ChallengeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Newest first."""
        found = find(Ladder, request, slug).challenges.in_full()
        found = found.open() if self.query(ChallengeFilter).get("open") else found
        return self.page(found, ChallengeSerializer, challenge_cards)

    @operation(
        TAG, "Make a challenge", body=NewChallengeSerializer, answer=ChallengeSerializer, status=201
    )
    def post(self, request: Request, slug: str) -> Response:
        ladder, given = find(Ladder, request, slug), self.body(NewChallengeSerializer)
        return answer(challenges.make_challenge(ladder=ladder, by=self.by, **given).pk, 201)


class OneChallenge(Route):
    @operation(TAG, "A challenge", answer=ChallengeSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return answer(pk)


class Accept(Route):
    @operation(TAG, "Accept it", body=ChallengeAnswerSerializer, answer=ChallengeSerializer)
    def post(self, request: Request, pk: int) -> Response:
        given = self.body(ChallengeAnswerSerializer)
        challenges.accept_challenge(challenge=find_challenge(pk), by=self.by, **given)
        return answer(pk)


class Offer(Route):
    @operation(TAG, "Offer another time", body=ChallengeOfferSerializer, answer=ChallengeSerializer)
    def post(self, request: Request, pk: int) -> Response:
        given = self.body(ChallengeOfferSerializer)
        challenges.offer_time(challenge=find_challenge(pk), by=self.by, **given)
        return answer(pk)


class Decline(Route):
    @operation(TAG, "Decline it, and lose", answer=ChallengeSerializer)
    def post(self, request: Request, pk: int) -> Response:
        self.body()
        challenges.decline_challenge(challenge=find_challenge(pk), by=self.by)
        return answer(pk)


class Withdraw(Route):
    @operation(TAG, "Withdraw it before it is accepted", answer=ChallengeSerializer)
    def post(self, request: Request, pk: int) -> Response:
        self.body()
        challenges.withdraw_challenge(challenge=find_challenge(pk), by=self.by)
        return answer(pk)


class CallOff(Route):
    @operation(TAG, "Call it off, as an organizer", answer=ChallengeSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """One that was declined or left unanswered is undone."""
        self.body()
        challenges.call_off_challenge(challenge=find_challenge(pk), by=self.by)
        return answer(pk)


urlpatterns = [
    path("ladders/<slug:slug>/challenges/", Challenges.as_view(), name="challenges"),
    path("challenges/<int:pk>/", OneChallenge.as_view(), name="challenge"),
    path("challenges/<int:pk>/accept/", Accept.as_view(), name="challenge-accept"),
    path("challenges/<int:pk>/offer/", Offer.as_view(), name="challenge-offer"),
    path("challenges/<int:pk>/decline/", Decline.as_view(), name="challenge-decline"),
    path("challenges/<int:pk>/withdraw/", Withdraw.as_view(), name="challenge-withdraw"),
    path("challenges/<int:pk>/call-off/", CallOff.as_view(), name="challenge-call-off"),
]
