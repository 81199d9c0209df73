"""A player's own registration: registering, checking in, changing it and leaving."""

from typing import Any

from django.db import transaction
from django.urls import path, reverse
from django.utils.translation import gettext as _
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.inputs import Body, Moment
from api.lookups import find_tournament
from api.routes import Route, operation
from gameplay.refusals import NotFound
from tournaments.events import registration
from tournaments.events.check_in import check_in, party_of
from tournaments.events.models import Entry, Party, Tournament, WaitingPlayer
from tournaments.events.registration import Partner
from tournaments.events.waitlist import place_in_line
from tournaments.hall.network import phone_url
from tournaments.players.models import NAME_LENGTH

TAG = "registration"


class NewRegistrationSerializer(Body):
    accept_rules = s.BooleanField()
    partner = s.ChoiceField([way.value for way in Partner], required=False)
    partner_name = s.CharField(required=False, max_length=NAME_LENGTH)
    team_name = s.CharField(required=False, allow_blank=True, max_length=NAME_LENGTH)
    invitation = s.CharField(required=False, max_length=40, help_text="A partner's, to accept it.")

    def validate(self, attrs: Any) -> Any:
        if "invitation" in attrs and len(attrs) > 2:
            raise s.ValidationError(_("An invitation already settles the partner and the name."))
        if "partner_name" in attrs and attrs.setdefault("partner", Partner.NAMED) != Partner.NAMED:
            raise s.ValidationError(_("Only a partner who is “named” takes a partner_name."))
        return attrs


class RegistrationChangesSerializer(Body):
    team_name = s.CharField(required=False, allow_blank=True, max_length=NAME_LENGTH)
    partner = s.ChoiceField([Partner.INVITE.value, Partner.ANYONE.value], required=False)


class RegisteredPlayerSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    name = s.CharField()
    rules_accepted_at = Moment(allow_null=True)


class RegistrationSerializer(s.Serializer[Any]):
    entry = s.IntegerField(allow_null=True, help_text="Null until there is a partner.")
    name = s.CharField()
    status = s.ChoiceField(Entry.Status.values)
    players = RegisteredPlayerSerializer(many=True)
    registered_at = Moment()
    checked_in_at = Moment(allow_null=True)
    paid = s.BooleanField()


class OwnRegistrationSerializer(RegistrationSerializer):
    place_in_line = s.IntegerField(allow_null=True, help_text="On the wait-list, from 1.")
    invitation = s.CharField(allow_null=True)
    invitation_url = s.URLField(allow_null=True)


def registration_json(party: Party) -> dict[str, Any]:
    seats = party.places.all() if isinstance(party, Entry) else [party]
    shared = ("name", "status", "registered_at", "checked_in_at", "paid")
    return {name: getattr(party, name) for name in shared} | {
        "entry": party.pk if isinstance(party, Entry) else None,
        "players": [
            {
                "id": each.player_id,
                "name": each.player.name,
                "rules_accepted_at": each.rules_accepted_at,
            }
            for each in seats
        ],
    }


class OwnRoute(Route):
    def answer(self, tournament: Tournament, status: int = 200) -> Response:
        party = party_of(tournament, self.by)
        if party is None:
            raise NotFound(_("You are not registered."), code="not_registered")
        token = party.invitation if isinstance(party, WaitingPlayer) else None
        page = token and reverse("registration-invitation", args=[tournament.slug, token])
        own = {
            "place_in_line": place_in_line(tournament, party),
            "invitation": token,
            "invitation_url": page and phone_url(self.request, page),
        }
        return Response(OwnRegistrationSerializer(registration_json(party) | own).data, status)


class Registration(OwnRoute):
    @operation(TAG, "My registration", answer=OwnRegistrationSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return self.answer(find_tournament(request, slug))

    @operation(
        TAG,
        "Register, or accept an invitation",
        body=NewRegistrationSerializer,
        answer=OwnRegistrationSerializer,
        status=201,
    )
    def post(self, request: Request, slug: str) -> Response:
        """When every place is taken, the status is `waitlisted`."""
        tournament = find_tournament(request, slug)
        given = self.body(NewRegistrationSerializer)
        if token := given.pop("invitation", None):
            registration.accept_invitation(tournament=tournament, token=token, who=self.by, **given)
        else:
            given["partner"] = Partner(given.get("partner", Partner.ANYONE))
            registration.register(tournament=tournament, who=self.by, **given)
        return self.answer(tournament, 201)

    @operation(
        TAG,
        "Rename my team, or change how I get a partner",
        body=RegistrationChangesSerializer,
        answer=OwnRegistrationSerializer,
    )
    def patch(self, request: Request, slug: str) -> Response:
        """Asking to invite again makes a new invitation, and ends the old one."""
        tournament = find_tournament(request, slug)
        given = self.body(RegistrationChangesSerializer)
        with transaction.atomic():
            if "partner" in given:
                way = Partner(given["partner"])
                registration.change_partner(tournament=tournament, partner=way, by=self.by)
            if "team_name" in given:
                registration.rename_team(tournament=tournament, name=given["team_name"], by=self.by)
        return self.answer(tournament)

    @operation(TAG, "Leave before the start")
    def delete(self, request: Request, slug: str) -> Response:
        registration.leave(tournament=find_tournament(request, slug), by=self.by)
        return Response(status=204)


class CheckIn(OwnRoute):
    @operation(TAG, "Check my team in", answer=OwnRegistrationSerializer)
    def post(self, request: Request, slug: str) -> Response:
        tournament = find_tournament(request, slug)
        self.body()
        check_in(tournament=tournament, by=self.by)
        return self.answer(tournament)


urlpatterns = [
    path("tournaments/<slug:slug>/registration/", Registration.as_view(), name="registration"),
    path("tournaments/<slug:slug>/registration/check-in/", CheckIn.as_view(), name="check-in"),
]
