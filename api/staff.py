"""A club as its owners keep it: founding it, its settings, its staff and its audit log."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.auth import require_writing
from api.clubs import TAG, OwnClubSerializer
from api.inputs import Body
from api.lookups import find_own_club
from api.routes import Route, operation
from tournaments.events.audit import audit_lines
from tournaments.hall.network import phone_url
from tournaments.players import staff
from tournaments.players.managing import found_club, update_club
from tournaments.players.models import NAME_LENGTH, Invitation, Player
from tournaments.players.roles import STAFF_ROLES, Power, Role
from tournaments.players.zones import validate_time_zone


class ClubSettingsSerializer(Body):
    slug = s.SlugField(read_only=True)
    name = s.CharField(max_length=NAME_LENGTH, required=False)
    time_zone = s.CharField(validators=[validate_time_zone], required=False)


class NewClubSerializer(Body):
    name = s.CharField(max_length=NAME_LENGTH)
    time_zone = s.CharField(validators=[validate_time_zone], default="UTC")


class StaffSerializer(Body):
    id = s.IntegerField(source="player_id", read_only=True)
    name = s.CharField(source="player.name", read_only=True)
    role = s.ChoiceField(Role.values, help_text="`member` takes them off the staff.")


class StaffInvitationSerializer(Body):
    id = s.IntegerField(read_only=True)
    role = s.ChoiceField(Role.values, help_text=f"One of {', '.join(STAFF_ROLES)}.")
    note = s.CharField(max_length=NAME_LENGTH, required=False, allow_blank=True)
    token = s.CharField(read_only=True)
    url = s.URLField(read_only=True)
    expires_at = s.DateTimeField(read_only=True)


class AcceptanceSerializer(Body):
    token = s.SlugField(max_length=40)


class AuditSearchSerializer(s.Serializer[Any]):
    q = s.CharField(max_length=100, default="", help_text="Words that each line must have.")


class AuditLineSerializer(s.Serializer[Any]):
    at = s.DateTimeField()
    by = s.CharField(source="actor_name", allow_null=True, help_text="Null for the site itself.")
    by_id = s.IntegerField(source="actor_id", allow_null=True)
    tournament = s.SlugField(source="event_slug", allow_null=True)
    summary = s.CharField()


def _with_url(request: Request, invitation: Invitation) -> dict[str, Any]:
    url = phone_url(request, reverse("staff-invitation", args=[invitation.token]))
    return vars(invitation) | {"url": url}


class Founding(Route):
    @operation(
        TAG, "Found a club", body=NewClubSerializer, answer=ClubSettingsSerializer, status=201
    )
    def post(self, request: Request) -> Response:
        """If the site's owner allows it. The caller becomes its owner."""
        club = found_club(by=self.by, **self.body(NewClubSerializer))
        return Response(ClubSettingsSerializer(club).data, 201)


class Settings(Route):
    @operation(TAG, "Change a club", body=ClubSettingsSerializer, answer=ClubSettingsSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        club = find_own_club(request, slug, Power.MANAGE_CLUB)
        club = update_club(club=club, by=self.by, **self.body(ClubSettingsSerializer))
        return Response(ClubSettingsSerializer(club).data)


class Staff(Route):
    @operation(TAG, "A club's staff", answer=StaffSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(staff.staff_of(find_own_club(request, slug)), StaffSerializer)


class OneOfStaff(Route):
    @operation(TAG, "Change a role", body=StaffSerializer, answer=StaffSerializer)
    def patch(self, request: Request, slug: str, id: int) -> Response:
        club = find_own_club(request, slug, Power.MANAGE_CLUB)
        player = get_object_or_404(Player, pk=id, memberships__club=club)
        member = staff.set_role(club=club, player=player, by=self.by, **self.body(StaffSerializer))
        return Response(StaffSerializer(member).data)


class Invitations(Route):
    @operation(TAG, "Open invitations to the staff", answer=StaffInvitationSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        club = find_own_club(request, slug, Power.MANAGE_CLUB)
        require_writing(request.auth)
        found = [_with_url(request, each) for each in staff.open_invitations().filter(club=club)]
        return self.page(found, StaffInvitationSerializer)

    @operation(
        TAG,
        "Invite someone to the staff",
        body=StaffInvitationSerializer,
        answer=StaffInvitationSerializer,
        status=201,
    )
    def post(self, request: Request, slug: str) -> Response:
        """The link works once, for a week."""
        club = find_own_club(request, slug, Power.MANAGE_CLUB)
        made = staff.invite(club=club, by=self.by, **self.body(StaffInvitationSerializer))
        return Response(StaffInvitationSerializer(_with_url(request, made)).data, 201)


class OneInvitation(Route):
    @operation(TAG, "Revoke an invitation")
    def delete(self, request: Request, slug: str, id: int) -> Response:
        club = find_own_club(request, slug, Power.MANAGE_CLUB)
        staff.revoke_invitation(invitation=get_object_or_404(club.invitations, pk=id), by=self.by)
        return Response(status=204)


class Acceptance(Route):
    @operation(TAG, "Accept an invitation", body=AcceptanceSerializer, answer=OwnClubSerializer)
    def post(self, request: Request) -> Response:
        member = staff.accept_invitation(by=self.by, **self.body(AcceptanceSerializer))
        return Response(OwnClubSerializer(member).data)


class AuditLog(Route):
    @operation(
        TAG,
        "Who changed what in a club and its tournaments, newest first",
        query=AuditSearchSerializer,
        answer=AuditLineSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        club = find_own_club(request, slug, Power.READ_LOG)
        search = self.query(AuditSearchSerializer)["q"]
        return self.page(audit_lines(club, search), AuditLineSerializer)


_CLUB = "clubs/<slug:slug>/"
urlpatterns = [
    path("me/clubs/", Founding.as_view(), name="found-club"),
    path("me/roles/", Acceptance.as_view(), name="accept-role"),
    path(f"{_CLUB}settings/", Settings.as_view(), name="club-settings"),
    path(f"{_CLUB}staff/", Staff.as_view(), name="staff"),
    path(f"{_CLUB}staff/<int:id>/", OneOfStaff.as_view(), name="one-of-staff"),
    path(f"{_CLUB}invitations/", Invitations.as_view(), name="staff-invitations"),
    path(f"{_CLUB}invitations/<int:id>/", OneInvitation.as_view(), name="staff-invitation"),
    path(f"{_CLUB}log/", AuditLog.as_view(), name="audit-log"),
]
