"""The organizer's side of registration: who is here, walk-ins, merging, and copying an event."""

from typing import Any

from django.db.models import prefetch_related_objects
from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.entry_shapes import MOST_PLAYERS, PlayerSerializer, WhoSerializer, players_seen_by
from api.inputs import Body, Id, Many, Moment
from api.lookups import find_own_club, find_tournament
from api.registration import TAG, RegistrationSerializer, registration_json
from api.routes import Route, operation
from api.tournament_shapes import TournamentSerializer
from api.tournaments import tournament_answer
from tournaments.events.check_in import drop_absent, mark_party
from tournaments.events.entries import with_players
from tournaments.events.merging import merge_players
from tournaments.events.models import Entry, Party
from tournaments.events.partners import pair_at_random
from tournaments.events.people import known_to
from tournaments.events.waitlist import parties
from tournaments.matches.copying import copy_tournament
from tournaments.matches.field import add_walk_in, let_in
from tournaments.players.models import NAME_LENGTH, Player
from tournaments.players.roles import Power


class MarksSerializer(Body):
    checked_in = s.BooleanField(required=False)
    paid = s.BooleanField(required=False)


class WalkInSerializer(Body):
    players = Many(child=WhoSerializer(), most=MOST_PLAYERS, source="people", allow_empty=False)
    name = s.CharField(required=False, allow_blank=True, max_length=NAME_LENGTH)
    paid = s.BooleanField(default=False)


class PairingOffSerializer(Body):
    checked_in = s.BooleanField(default=False, source="present", help_text="Only those who are.")


class ChangedRegistrationsSerializer(s.Serializer[Any]):
    registrations = RegistrationSerializer(many=True)


class MergeSerializer(Body):
    duplicate = Id(help_text="The member who is merged away.")


class CopySerializer(Body):
    name = s.CharField(max_length=NAME_LENGTH)
    starts_at = Moment(required=False, allow_null=True)
    with_entries = s.BooleanField(default=False)


def _listed(found: list[Party]) -> list[dict[str, Any]]:
    prefetch_related_objects([party for party in found if isinstance(party, Entry)], with_players())
    return [registration_json(party) for party in found]


def _one(party: Party, status: int = 200) -> Response:
    return Response(RegistrationSerializer(registration_json(party)).data, status)


def _several(found: list[Party]) -> Response:
    return Response(ChangedRegistrationsSerializer({"registrations": _listed(found)}).data)


class Registrations(Route):
    @operation(TAG, "Everyone registered, in order", answer=RegistrationSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """For organizers: entries, and players with no partner yet."""
        tournament = find_tournament(request, slug, needs=Power.WORK_DOOR)
        return self.page(parties(tournament, *Entry.Status.values), RegistrationSerializer, _listed)

    @operation(
        TAG, "Add a walk-in", body=WalkInSerializer, answer=RegistrationSerializer, status=201
    )
    def post(self, request: Request, slug: str) -> Response:
        """A team, or one player to be paired. They are checked in, whatever the cap."""
        tournament = find_tournament(request, slug, needs=Power.WORK_DOOR)
        given = self.body(WalkInSerializer)
        return _one(add_walk_in(tournament=tournament, by=self.by, **given), 201)


class OneRegistration(Route):
    @operation(TAG, "Mark checked in or paid", body=MarksSerializer, answer=RegistrationSerializer)
    def patch(self, request: Request, slug: str, id: int) -> Response:
        """`id` is that of any of its players."""
        tournament = find_tournament(request, slug, needs=Power.WORK_DOOR)
        player = get_object_or_404(known_to(tournament.club), pk=id)
        marks = self.body(MarksSerializer)
        return _one(mark_party(tournament=tournament, player=player, by=self.by, **marks))


class LetIn(Route):
    @operation(TAG, "Give a place, whatever the cap", answer=RegistrationSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        tournament = find_tournament(request, slug, to_organize=True)
        player = get_object_or_404(known_to(tournament.club), pk=id)
        self.body()
        return _one(let_in(tournament=tournament, player=player, by=self.by))


class PairOff(Route):
    @operation(
        TAG,
        "Pair those who are alone, at random",
        body=PairingOffSerializer,
        answer=ChangedRegistrationsSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        """To choose the partners, enter them as a team by `id`."""
        tournament = find_tournament(request, slug, to_organize=True)
        given = self.body(PairingOffSerializer)
        return _several([*pair_at_random(tournament=tournament, by=self.by, **given)])


class DropAbsent(Route):
    @operation(TAG, "Drop all who have not checked in", answer=ChangedRegistrationsSerializer)
    def post(self, request: Request, slug: str) -> Response:
        tournament = find_tournament(request, slug, to_organize=True)
        self.body()
        return _several(drop_absent(tournament=tournament, by=self.by))


class Merge(Route):
    @operation(TAG, "Merge another member into this", body=MergeSerializer, answer=PlayerSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Only a player whom the club entered, and who has no account, can be merged away."""
        club = find_own_club(request, slug)
        members = Player.objects.filter(memberships__club=club)
        keep = get_object_or_404(members, pk=id)
        duplicate = get_object_or_404(members, pk=self.body(MergeSerializer)["duplicate"])
        merge_players(club=club, keep=keep, duplicate=duplicate, by=self.by)
        return Response(PlayerSerializer(players_seen_by(self.by, club.pk, [keep])[keep.pk]).data)


class Copy(Route):
    @operation(
        "tournaments",
        "Copy a tournament, as a draft",
        body=CopySerializer,
        answer=TournamentSerializer,
        status=201,
    )
    def post(self, request: Request, slug: str) -> Response:
        source = find_tournament(request, slug, to_organize=True)
        copy = copy_tournament(source=source, by=self.by, **self.body(CopySerializer))
        return tournament_answer(copy, 201)


_LIST = "tournaments/<slug:slug>/registrations/"
urlpatterns = [
    path(_LIST, Registrations.as_view(), name="registrations"),
    path(f"{_LIST}<int:id>/", OneRegistration.as_view(), name="one-registration"),
    path(f"{_LIST}<int:id>/let-in/", LetIn.as_view(), name="let-in"),
    path(f"{_LIST}pair/", PairOff.as_view(), name="pair-off"),
    path(f"{_LIST}drop-absent/", DropAbsent.as_view(), name="drop-absent"),
    path("clubs/<slug:slug>/members/<int:id>/merge/", Merge.as_view(), name="merge"),
    path("tournaments/<slug:slug>/copy/", Copy.as_view(), name="copy"),
]
