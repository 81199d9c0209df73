"""Sending an invitation's link to an account, as a notice."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.inputs import Body
from api.lookups import find_own_club, find_tournament
from api.notices.own import TAG
from api.routes import Route, operation
from gameplay.games.models import Game
from tournaments.community import inviting
from tournaments.players.models import NAME_LENGTH
from tournaments.players.roles import Power


class InviteeSerializer(Body):
    username = s.CharField(max_length=NAME_LENGTH)


class ToPartner(Route):
    @operation(TAG, "Invite an account to be the caller's partner", body=InviteeSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """The caller must have registered, and chosen to invite a partner."""
        event = find_tournament(request, slug)
        inviting.invite_partner(tournament=event, by=self.by, **self.body(InviteeSerializer))
        return Response(status=204)


class ToGame(Route):
    @operation(TAG, "Invite an account to a table with an open seat", body=InviteeSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        game = get_object_or_404(Game, pk=id)
        inviting.invite_to_game(game=game, by=self.by, **self.body(InviteeSerializer))
        return Response(status=204)


class ToStaff(Route):
    @operation(TAG, "Send an invitation to the staff to an account", body=InviteeSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        club = find_own_club(request, slug, Power.MANAGE_CLUB)
        invitation = get_object_or_404(inviting.open_roles(self.by), club=club, pk=id)
        inviting.invite_to_staff(invitation=invitation, by=self.by, **self.body(InviteeSerializer))
        return Response(status=204)


urlpatterns = [
    path("tournaments/<slug:slug>/invite-partner/", ToPartner.as_view(), name="invite-partner"),
    path("games/<uuid:id>/invite/", ToGame.as_view(), name="invite-to-game"),
    path("clubs/<slug:slug>/invitations/<int:id>/send/", ToStaff.as_view(), name="invite-to-staff"),
]
