"""The staff's queue of reports, their sanctions, and seats that share a device or an address.

Each list holds what the caller moderates, so for anyone else it is empty.
"""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.community_shapes import PersonSerializer
from api.inputs import Body, Id
from api.lookups import find_own_club
from api.routes import Route, operation
from tournaments.community import moderating
from tournaments.community.models import Report, Sighting
from tournaments.community.sharing import sharing_in_clubs
from tournaments.players.models import REASON_LENGTH, Club, Sanction
from tournaments.players.sanctions import MAX_HOURS, impose_sanction, lift_sanction

TAG = "moderation"


class ReportQuerySerializer(s.Serializer[Any]):
    status = s.ChoiceField(Report.Status.values, default=Report.Status.OPEN.value)


class ComplaintSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    status = s.ChoiceField(Report.Status.values)
    club = s.SlugField(source="room.club.slug", allow_null=True)
    game = s.UUIDField(source="room.game_id", allow_null=True)
    reporter = PersonSerializer()
    player = PersonSerializer()
    message = s.IntegerField(source="message_id", allow_null=True)
    reason = s.CharField()
    at = s.DateTimeField()


class EvidenceSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    author = PersonSerializer()
    text = s.CharField(source="words")
    at = s.DateTimeField()
    removed_at = s.DateTimeField(allow_null=True)


class ComplaintWithChatSerializer(s.Serializer[Any]):
    report = ComplaintSerializer()
    chat = EvidenceSerializer(many=True)


class RulingSerializer(Body):
    kind = s.ChoiceField(Sanction.Kind.values)
    reason = s.CharField(max_length=REASON_LENGTH, help_text="The player is shown this.")
    hours = s.IntegerField(
        min_value=1,
        max_value=MAX_HOURS,
        allow_null=True,
        default=None,
        help_text="Needed to suspend, optional to mute, and refused to ban.",
    )


class NewSanctionSerializer(RulingSerializer):
    player = Id()


class OwnSanctionSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    club = s.SlugField(source="club.slug", allow_null=True, help_text="Null for the whole site.")
    kind = s.ChoiceField(Sanction.Kind.values)
    reason = s.CharField()
    issued_at = s.DateTimeField()
    until = s.DateTimeField(allow_null=True)


class SanctionSerializer(OwnSanctionSerializer):
    player = PersonSerializer()
    issued_by = PersonSerializer(allow_null=True)
    lifted_at = s.DateTimeField(allow_null=True)
    in_force = s.BooleanField(source="is_in_force")


class SharingSerializer(s.Serializer[Any]):
    tournament = s.SlugField(source="match.tournament.slug")
    match = s.IntegerField(source="match.pk")
    kind = s.ChoiceField(Sighting.Kind.values)
    players = PersonSerializer(many=True)


class ReportRoute(Route):
    def find(self, pk: int) -> Report:
        return get_object_or_404(moderating.reports_for(self.by), pk=pk)


class Reports(Route):
    @operation(TAG, "Reports", query=ReportQuerySerializer, answer=ComplaintSerializer(many=True))
    def get(self, request: Request) -> Response:
        reports = moderating.reports_for(self.by).filter(**self.query(ReportQuerySerializer))
        return self.page(reports, ComplaintSerializer)


class OneReport(ReportRoute):
    @operation(TAG, "A report, with the chat around it", answer=ComplaintWithChatSerializer)
    def get(self, request: Request, id: int) -> Response:
        report = self.find(id)
        found = {"report": report, "chat": moderating.chat_around(report)}
        return Response(ComplaintWithChatSerializer(found).data)


class Dismiss(ReportRoute):
    @operation(TAG, "Dismiss a report")
    def post(self, request: Request, id: int) -> Response:
        report = self.find(id)
        self.body()
        moderating.dismiss_report(report=report, by=self.by)
        return Response(status=204)


class Uphold(ReportRoute):
    @operation(
        TAG,
        "Sanction the player in a report",
        body=RulingSerializer,
        answer=SanctionSerializer,
        status=201,
    )
    def post(self, request: Request, id: int) -> Response:
        report = self.find(id)
        ruling = self.body(RulingSerializer)
        sanction = moderating.sanction_for_report(report=report, by=self.by, **ruling)
        return Response(SanctionSerializer(sanction).data, 201)


class OneMessage(Route):
    @operation(TAG, "Remove a message from its chat")
    def delete(self, request: Request, id: int) -> Response:
        message = get_object_or_404(moderating.messages_for(self.by), pk=id)
        moderating.remove_message(message=message, by=self.by)
        return Response(status=204)


class Sanctions(Route):
    @operation(TAG, "Sanctions, newest first", answer=SanctionSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(moderating.sanctions_for(self.by), SanctionSerializer)


class ClubSanctions(Route):
    @operation(
        TAG,
        "Mute, suspend or ban a player",
        body=NewSanctionSerializer,
        answer=SanctionSerializer,
        status=201,
    )
    def post(self, request: Request, slug: str) -> Response:
        club = find_own_club(request, slug)
        ruling = self.body(NewSanctionSerializer)
        player = get_object_or_404(moderating.sanctionable_by(club), pk=ruling.pop("player"))
        sanction = impose_sanction(club=club, player=player, by=self.by, **ruling)
        return Response(SanctionSerializer(sanction).data, 201)


class Lift(Route):
    @operation(TAG, "Lift a sanction", answer=SanctionSerializer)
    def post(self, request: Request, id: int) -> Response:
        sanction = get_object_or_404(moderating.sanctions_for(self.by), pk=id)
        self.body()
        lift_sanction(sanction=sanction, by=self.by)
        return Response(SanctionSerializer(sanction).data)


class OwnSanctions(Route):
    @operation(TAG, "Sanctions in force on the caller", answer=OwnSanctionSerializer(many=True))
    def get(self, request: Request) -> Response:
        mine = Sanction.objects.in_force().filter(player=self.by).select_related("club")
        return self.page(mine, OwnSanctionSerializer)


class SharedSeats(Route):
    @operation(TAG, "Seats that shared a device or an address", answer=SharingSerializer(many=True))
    def get(self, request: Request) -> Response:
        """In one match, within the last 30 days."""
        return self.page(sharing_in_clubs(Club.objects.organized_by(self.by)), SharingSerializer)


urlpatterns = [
    path("reports/", Reports.as_view(), name="reports"),
    path("reports/<int:id>/", OneReport.as_view(), name="report"),
    path("reports/<int:id>/dismiss/", Dismiss.as_view(), name="report-dismiss"),
    path("reports/<int:id>/sanction/", Uphold.as_view(), name="report-sanction"),
    path("messages/<int:id>/", OneMessage.as_view(), name="message"),
    path("sanctions/", Sanctions.as_view(), name="sanctions"),
    path("sanctions/<int:id>/lift/", Lift.as_view(), name="sanction-lift"),
    path("clubs/<slug:slug>/sanctions/", ClubSanctions.as_view(), name="club-sanctions"),
    path("me/sanctions/", OwnSanctions.as_view(), name="own-sanctions"),
    path("shared-seats/", SharedSeats.as_view(), name="shared-seats"),
]
