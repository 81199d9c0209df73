"""An organizer's announcements, to a club's members or to a tournament's entrants."""

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.inputs import Body
from api.lookups import find_own_club, find_tournament
from api.notices.own import TAG
from api.routes import Route, operation
from tournaments.community.announcing import TEXT_LENGTH, announce, announcements_of, take_down
from tournaments.community.models import HEADLINE_LENGTH, Announcement
from tournaments.players.models import Club


class AnnouncementSerializer(Body):
    id = s.IntegerField(read_only=True)
    subject = s.CharField(max_length=HEADLINE_LENGTH)
    body = s.CharField(max_length=TEXT_LENGTH, required=False, allow_blank=True)
    at = s.DateTimeField(read_only=True)
    reached = s.IntegerField(read_only=True, help_text="How many people it was for.")


_SHAPE = AnnouncementSerializer


class ToClub(Route):
    @operation(TAG, "Announcements to a club's members", answer=_SHAPE(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(announcements_of(find_own_club(request, slug)), _SHAPE)

    @operation(TAG, "Announce to a club's members", body=_SHAPE, answer=_SHAPE, status=201)
    def post(self, request: Request, slug: str) -> Response:
        made = announce(club=find_own_club(request, slug), by=self.by, **self.body(_SHAPE))
        return Response(_SHAPE(made).data, 201)


class ToEntrants(Route):
    @operation(TAG, "Announcements to a tournament's entrants", answer=_SHAPE(many=True))
    def get(self, request: Request, slug: str) -> Response:
        event = find_tournament(request, slug, to_organize=True)
        return self.page(announcements_of(event.club, event), _SHAPE)

    @operation(TAG, "Announce to a tournament's entrants", body=_SHAPE, answer=_SHAPE, status=201)
    def post(self, request: Request, slug: str) -> Response:
        event = find_tournament(request, slug, to_organize=True)
        made = announce(club=event.club, tournament=event, by=self.by, **self.body(_SHAPE))
        return Response(_SHAPE(made).data, 201)


class OneAnnouncement(Route):
    @operation(TAG, "Take an announcement down")
    def delete(self, request: Request, id: int) -> Response:
        """It leaves every inbox, and mail that is still waiting is not sent."""
        own = Announcement.objects.filter(club__in=Club.objects.organized_by(self.by))
        take_down(announcement=get_object_or_404(own, pk=id), by=self.by)
        return Response(status=204)


urlpatterns = [
    path("clubs/<slug:slug>/announcements/", ToClub.as_view(), name="club-announcements"),
    path("tournaments/<slug:slug>/announcements/", ToEntrants.as_view(), name="announcements"),
    path("announcements/<int:id>/", OneAnnouncement.as_view(), name="announcement"),
]
