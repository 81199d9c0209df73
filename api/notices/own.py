"""The caller's inbox, choices, email address and calendar, and a forgotten password."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.inputs import Body, Id, Many
from api.routes import Route, operation
from tournaments.hall.network import phone_url
from tournaments.notices import addresses, choosing, inbox
from tournaments.notices.kinds import Kind
from tournaments.notices.models import ADDRESS_LENGTH, Feed
from tournaments.players.models import Player

TAG = "notices"
_BY_KIND = f"True or false by kind: {', '.join(Kind.values)}."


class NoticeSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    kind = s.ChoiceField(Kind.values)
    club = s.SlugField(source="club.slug", allow_null=True)
    subject = s.CharField()
    body = s.CharField(help_text="Plain text.")
    path = s.CharField(help_text="The page of this site that it leads to.")
    at = s.DateTimeField(allow_null=True, help_text="The moment that it is about.")
    created_at = s.DateTimeField()
    read_at = s.DateTimeField(allow_null=True)


class NoticeFilterSerializer(s.Serializer[Any]):
    unread = s.BooleanField(default=False, help_text="Only those not yet read.")


class NoticesReadSerializer(Body):
    ids = Many(child=Id(), most=500, required=False, help_text="Without it, all of them.")


class NoticeChoicesSerializer(Body):
    in_site = s.DictField(child=s.BooleanField(), required=False, help_text=_BY_KIND)
    by_mail = s.DictField(child=s.BooleanField(), required=False, help_text=_BY_KIND)
    time_zone = s.CharField(
        max_length=64,
        required=False,
        allow_blank=True,
        help_text="For times in mail. Blank means the club's.",
    )


class OwnAddressSerializer(s.Serializer[Any]):
    confirmed = s.CharField(help_text="Where mail goes. Blank if nowhere.")
    unconfirmed = s.CharField(help_text="An address that has been sent a link. Blank if none.")


class AddressSerializer(Body):
    address = s.CharField(max_length=ADDRESS_LENGTH)


class NewAddressSerializer(AddressSerializer):
    password = s.CharField(max_length=200, trim_whitespace=False)


class OwnCalendarSerializer(s.Serializer[Any]):
    url = s.URLField(allow_null=True, help_text="A secret iCalendar feed. Null while it is off.")


class Notices(Route):
    @operation(
        TAG,
        "The caller's notices, newest first",
        query=NoticeFilterSerializer,
        answer=NoticeSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        select = inbox.unread_of if self.query(NoticeFilterSerializer)["unread"] else inbox.inbox_of
        return self.page(select(self.by), NoticeSerializer)


class Reading(Route):
    @operation(TAG, "Mark notices as read", body=NoticesReadSerializer)
    def post(self, request: Request) -> Response:
        inbox.mark_read(player=self.by, **self.body(NoticesReadSerializer))
        return Response(status=204)


class Choices(Route):
    @operation(TAG, "Which notices the caller gets", answer=NoticeChoicesSerializer)
    def get(self, request: Request) -> Response:
        chosen = choosing.preferences_of(self.by)
        ways = {"in_site": chosen.in_site, "by_mail": chosen.by_mail}
        return Response(ways | {"time_zone": self.by.time_zone})

    @operation(TAG, "Choose notices", body=NoticeChoicesSerializer, answer=NoticeChoicesSerializer)
    def patch(self, request: Request) -> Response:
        """A kind that is not named stays as it was."""
        choosing.choose(player=self.by, **self.body(NoticeChoicesSerializer))
        return self.get(request)


class Address(Route):
    @operation(TAG, "The caller's email address", answer=OwnAddressSerializer)
    def get(self, request: Request) -> Response:
        return Response(_addresses(self.by))

    @operation(TAG, "Give an email address", body=NewAddressSerializer, answer=OwnAddressSerializer)
    def put(self, request: Request) -> Response:
        """It is sent a link, and gets notices once that is used."""
        addresses.propose_address(player=self.by, **self.body(NewAddressSerializer))
        return Response(_addresses(self.by))

    @operation(TAG, "Remove the caller's email address")
    def delete(self, request: Request) -> Response:
        addresses.remove_address(player=self.by)
        return Response(status=204)


class PasswordReset(Route):
    authentication_classes = ()
    permission_classes = ()

    @operation(TAG, "Ask for a link that sets a new password", body=AddressSerializer)
    def post(self, request: Request) -> Response:
        """It is mailed if an account has confirmed that address. The answer does not say."""
        addresses.send_password_link(**self.body(AddressSerializer))
        return Response(status=204)


class Calendar(Route):
    @operation(TAG, "The address of the caller's calendar", answer=OwnCalendarSerializer)
    def get(self, request: Request) -> Response:
        return Response(_calendar(request, choosing.feed_of(self.by)))

    @operation(TAG, "Give the calendar a new address", answer=OwnCalendarSerializer, status=201)
    def post(self, request: Request) -> Response:
        """Any earlier one stops working."""
        self.body()
        return Response(_calendar(request, choosing.replace_feed(player=self.by)), 201)

    @operation(TAG, "Turn the calendar off")
    def delete(self, request: Request) -> Response:
        choosing.close_feed(player=self.by)
        return Response(status=204)


def _addresses(player: Player) -> dict[str, str]:
    unconfirmed = choosing.preferences_of(player).unconfirmed_address
    return {"confirmed": player.email, "unconfirmed": unconfirmed}


def _calendar(request: Request, feed: Feed | None) -> dict[str, str | None]:
    return {"url": phone_url(request, feed.get_absolute_url()) if feed else None}


urlpatterns = [
    path("me/notices/", Notices.as_view(), name="notices"),
    path("me/notices/read/", Reading.as_view(), name="notices-read"),
    path("me/notice-choices/", Choices.as_view(), name="notice-choices"),
    path("me/email/", Address.as_view(), name="own-email"),
    path("password-reset/", PasswordReset.as_view(), name="password-reset"),
    path("me/calendar/", Calendar.as_view(), name="own-calendar"),
]
