"""Ladders, and who is on them."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.circuit_shapes import (
    ClubFilter,
    NamedChanges,
    NamedSerializer,
    SlugOf,
    find,
    own_club,
    with_rows,
)
from api.community_shapes import PersonSerializer
from api.entry_shapes import WhoSerializer
from api.inputs import Body, Many, Moment
from api.polling import answer_poll, polled
from api.routes import Route, operation
from tournaments.circuit.ladders import joining, managing
from tournaments.circuit.ladders.board import moves_of
from tournaments.circuit.ladders.counting import is_current
from tournaments.circuit.models import Climber, Ladder
from tournaments.events.models import Tournament
from tournaments.leagues.models import League
from tournaments.players.clubs import require_organizer
from tournaments.players.models import NAME_LENGTH

TAG = "ladders"


class LadderSerializer(NamedSerializer):
    league = SlugOf(
        required=False, allow_null=True, help_text="Null too if the caller may not find it."
    )
    kind = s.ChoiceField(Ladder.Kind.values, required=False)
    venue = s.ChoiceField(Tournament.Venue.values, required=False)
    rules = s.DictField(required=False, help_text="A preset and overrides; answered in full.")
    best_of = s.IntegerField(required=False)
    movement = s.ChoiceField(Ladder.Movement.values, required=False)
    reach = s.IntegerField(required=False)
    answer_days = s.IntegerField(required=False)
    play_days = s.IntegerField(required=False)
    idle_days = s.IntegerField(required=False, allow_null=True)
    idle_rungs = s.IntegerField(required=False)
    closed = s.BooleanField(read_only=True)


class LadderChangesSerializer(NamedChanges, LadderSerializer):
    closed = s.BooleanField(required=False)


class ClimberSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    rung = s.IntegerField(allow_null=True, help_text="Null unless it is on the ladder now.")
    name = s.CharField()
    players = PersonSerializer(many=True)
    wins = s.IntegerField()
    losses = s.IntegerField()
    joined_at = Moment(allow_null=True, help_text="Null until the partner accepts.")
    played_at = Moment(allow_null=True)
    sinks_at = Moment(allow_null=True)


class LadderMoveSerializer(s.Serializer[Any]):
    at = Moment()
    summary = s.CharField()


class LadderStandingsSerializer(s.Serializer[Any]):
    ladder = s.CharField()
    current = s.BooleanField(help_text="False while something newer is being counted.")
    updated_at = Moment()
    rows = ClimberSerializer(many=True)
    moves = LadderMoveSerializer(many=True)


class LadderJoiningSerializer(Body):
    partner = s.CharField(required=False, max_length=150, help_text="A club member's username.")
    name = s.CharField(required=False, allow_blank=True, max_length=NAME_LENGTH)


class NewClimberSerializer(Body):
    name = s.CharField(required=False, allow_blank=True, max_length=NAME_LENGTH)
    players = Many(child=WhoSerializer(), most=2)


class RungSerializer(Body):
    rung = s.IntegerField()


def as_seen(request: Request, ladders: Iterable[Ladder]) -> list[Ladder]:
    """For showing only: without a league that the caller may not find."""
    ladders = list(ladders)
    leagues = League.objects.listed_for(request.user).in_bulk(
        {each.league_id for each in ladders if each.league_id}
    )
    for ladder in ladders:
        ladder.league = leagues.get(ladder.league_id)
    return ladders


def ladder_answer(request: Request, ladder: Ladder, status: int = 200) -> Response:
    return Response(LadderSerializer(as_seen(request, [ladder])[0]).data, status)


def find_climber(pk: int) -> Climber:
    return get_object_or_404(Climber.objects.select_related("ladder", "player", "partner"), pk=pk)


class Ladders(Route):
    @operation(TAG, "List ladders", query=ClubFilter, answer=LadderSerializer(many=True))
    def get(self, request: Request) -> Response:
        found = Ladder.objects.filter(**self.query(ClubFilter)).select_related("club")
        return self.page(found, LadderSerializer, lambda rows: as_seen(request, rows))

    @operation(TAG, "Create a ladder", body=LadderSerializer, answer=LadderSerializer, status=201)
    def post(self, request: Request) -> Response:
        settings = self.body(LadderSerializer)
        club = own_club(request, settings)
        settings = with_rows(settings, club, league=League)
        made = managing.create_ladder(club=club, by=self.by, **settings)
        return ladder_answer(request, made, 201)


class OneLadder(Route):
    @operation(TAG, "A ladder", answer=LadderSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return ladder_answer(request, find(Ladder, request, slug))

    @operation(TAG, "Change a ladder", body=LadderChangesSerializer, answer=LadderSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """New terms apply from now. `closed` freezes it, and calls off its challenges."""
        ladder = find(Ladder, request, slug, to_organize=True)
        changes = with_rows(self.body(LadderChangesSerializer), ladder.club, league=League)
        return ladder_answer(request, managing.update_ladder(ladder=ladder, by=self.by, **changes))

    @operation(TAG, "Delete a ladder that was never played on")
    def delete(self, request: Request, slug: str) -> Response:
        managing.delete_ladder(ladder=find(Ladder, request, slug, to_organize=True), by=self.by)
        return Response(status=204)


class LadderStandings(Route):
    @polled
    @operation(TAG, "Its rungs", answer=LadderStandingsSerializer)
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        """A permanent address. From the top down, with the latest moves."""
        ladder = find(Ladder, request, slug)
        answer = {
            "ladder": ladder.slug,
            "current": is_current(ladder),
            "updated_at": ladder.counted_at,
            "rows": ladder.climbers.standing().select_related("player", "partner"),
            "moves": [{"at": at, "summary": summary} for at, summary in moves_of(ladder)],
        }
        return answer_poll(request, LadderStandingsSerializer(answer).data)


class LadderJoining(Route):
    @operation(TAG, "The caller's rung and invitations", answer=ClimberSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        own = find(Ladder, request, slug).climbers.of(self.by).filter(left_at=None)
        return self.page(own.select_related("player", "partner"), ClimberSerializer)

    @operation(
        TAG, "Join a ladder", body=LadderJoiningSerializer, answer=ClimberSerializer, status=201
    )
    def post(self, request: Request, slug: str) -> Response:
        """On a ladder of pairs this invites `partner`, who then accepts."""
        ladder, given = find(Ladder, request, slug), self.body(LadderJoiningSerializer)
        climber = joining.join_ladder(ladder=ladder, by=self.by, **given)
        return Response(ClimberSerializer(climber).data, 201)


class Climbers(Route):
    @operation(
        TAG, "Put someone on it", body=NewClimberSerializer, answer=ClimberSerializer, status=201
    )
    def post(self, request: Request, slug: str) -> Response:
        ladder = find(Ladder, request, slug, to_organize=True)
        climber = joining.add_climber(ladder=ladder, by=self.by, **self.body(NewClimberSerializer))
        return Response(ClimberSerializer(climber).data, 201)


class OneClimber(Route):
    @operation(TAG, "Move a climber to a rung", body=RungSerializer, answer=ClimberSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        climber = find_climber(pk)
        require_organizer(self.by, climber.ladder.club_id)
        climber = joining.place_climber(climber=climber, by=self.by, **self.body(RungSerializer))
        return Response(ClimberSerializer(climber).data)

    @operation(TAG, "Leave a ladder, or end an invitation")
    def delete(self, request: Request, pk: int) -> Response:
        joining.leave_ladder(climber=find_climber(pk), by=self.by)
        return Response(status=204)


class AcceptPartner(Route):
    @operation(TAG, "Accept an invitation to be a pair", answer=ClimberSerializer)
    def post(self, request: Request, pk: int) -> Response:
        self.body()
        climber = joining.accept_partner(climber=find_climber(pk), by=self.by)
        return Response(ClimberSerializer(climber).data)


urlpatterns = [
    path("ladders/", Ladders.as_view(), name="ladders"),
    path("ladders/<slug:slug>/", OneLadder.as_view(), name="ladder"),
    path("ladders/<slug:slug>/standings/", LadderStandings.as_view(), name="ladder-standings"),
    path("ladders/<slug:slug>/join/", LadderJoining.as_view(), name="ladder-join"),
    path("ladders/<slug:slug>/climbers/", Climbers.as_view(), name="climbers"),
    path("climbers/<int:pk>/", OneClimber.as_view(), name="climber"),
    path("climbers/<int:pk>/accept/", AcceptPartner.as_view(), name="climber-accept"),
]
