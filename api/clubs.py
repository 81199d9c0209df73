"""The caller, and what a club's organizers keep: its members, their links and its rule sets."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.entry_shapes import PlayerSerializer, players_seen_by
from api.inputs import Body
from api.lookups import find_own_club
from api.rosters import LinkSerializer, link_json
from api.routes import Route, operation
from tournaments.events.house_rules import checked_rules
from tournaments.events.models import HouseRules
from tournaments.events.saved_rules import delete_house_rules, save_house_rules
from tournaments.players.links import replace_link
from tournaments.players.managing import update_contact
from tournaments.players.models import NAME_LENGTH, Membership, Player
from tournaments.players.roles import POWERS, Power, Role
from tournaments.privacy.renaming import rename_player

TAG = "clubs"


class OwnClubSerializer(s.Serializer[Any]):
    slug = s.SlugField(source="club.slug")
    name = s.CharField(source="club.name")
    role = s.ChoiceField(Role.values)
    powers = s.SerializerMethodField()

    def get_powers(self, member: Membership) -> list[str]:
        return sorted(POWERS[member.role])


class OwnEntrySerializer(s.Serializer[Any]):
    id = s.IntegerField(source="entry_id")
    name = s.CharField(source="entry.name")
    tournament = s.SlugField(source="tournament.slug")


class MeSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    username = s.CharField(allow_null=True)
    name = s.CharField()
    can_write = s.BooleanField(help_text="False for a read-only token.")
    clubs = OwnClubSerializer(many=True)
    entries = OwnEntrySerializer(many=True, help_text="In tournaments that are open or running.")


class OwnNameSerializer(Body):
    name = s.CharField(max_length=NAME_LENGTH)


class SavedRulesSerializer(Body):
    id = s.IntegerField(read_only=True)
    name = s.CharField(max_length=NAME_LENGTH)
    rules = s.DictField(help_text="A preset and overrides; answered in full.")


class ContactSerializer(Body):
    email = s.EmailField(required=False, allow_blank=True, max_length=254)
    phone = s.CharField(required=False, allow_blank=True, max_length=40)


class Me(Route):
    @operation(TAG, "The caller", answer=MeSerializer)
    def get(self, request: Request) -> Response:
        player = self.by
        places = player.places.filter(tournament__status__in=("open", "running"))
        me = {
            "id": player.pk,
            "username": player.username,
            "name": player.name,
            "can_write": getattr(request.auth, "can_write", True),
            "clubs": player.memberships.select_related("club").order_by("club__name"),
            "entries": places.select_related("entry", "tournament").order_by("tournament_id"),
        }
        return Response(MeSerializer(me).data)

    @operation(TAG, "Change the caller's name", body=OwnNameSerializer, answer=MeSerializer)
    def patch(self, request: Request) -> Response:
        rename_player(player=self.by, **self.body(OwnNameSerializer))
        return self.get(request)


class Members(Route):
    @operation(TAG, "A club's members", answer=PlayerSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        club = find_own_club(request, slug, Power.SEE_CONTACTS)
        return self.page(
            Player.objects.filter(memberships__club=club).order_by("name", "id"),
            PlayerSerializer,
            lambda players: players_seen_by(self.by, club.pk, players).values(),
        )


class OneMember(Route):
    @operation(
        TAG, "Change a member's contact details", body=ContactSerializer, answer=PlayerSerializer
    )
    def patch(self, request: Request, slug: str, id: int) -> Response:
        """They are the club's own. An account's address for notices is not touched."""
        club = find_own_club(request, slug, Power.SEE_CONTACTS)
        player = get_object_or_404(Player, pk=id, memberships__club=club)
        member = get_object_or_404(Membership, club=club, player=player)
        contact = {"email": member.email, "phone": member.phone} | self.body(ContactSerializer)
        update_contact(member=member, by=self.by, **contact)
        seen = players_seen_by(self.by, club.pk, [player])
        return Response(PlayerSerializer(seen[id]).data)


class NewLink(Route):
    @operation(TAG, "Replace a member's private link", answer=LinkSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """The old link, and everyone who signed in with it, stops working."""
        club = find_own_club(request, slug)
        player = get_object_or_404(Player, pk=id, memberships__club=club)
        self.body()
        link = replace_link(club=club, player=player, by=self.by)
        return Response(link_json(request, player, link.token))


class SavingRoute(Route):
    def save(self, house: HouseRules, status: int = 200) -> Response:
        given = self.body(SavedRulesSerializer)
        rules = checked_rules(given["rules"])
        saved = save_house_rules(house=house, name=given["name"], rules=rules, by=self.by)
        return Response(SavedRulesSerializer(saved).data, status)


class SavedRuleSets(SavingRoute):
    @operation(TAG, "A club's saved rule sets", answer=SavedRulesSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(find_own_club(request, slug).house_rules.all(), SavedRulesSerializer)

    @operation(
        TAG, "Save a rule set", body=SavedRulesSerializer, answer=SavedRulesSerializer, status=201
    )
    def post(self, request: Request, slug: str) -> Response:
        return self.save(HouseRules(club=find_own_club(request, slug)), 201)


class SavedRuleSet(SavingRoute):
    @operation(TAG, "A saved rule set", answer=SavedRulesSerializer)
    def get(self, request: Request, slug: str, id: int) -> Response:
        return Response(SavedRulesSerializer(self._find(slug, id)).data)

    @operation(
        TAG, "Replace a saved rule set", body=SavedRulesSerializer, answer=SavedRulesSerializer
    )
    def put(self, request: Request, slug: str, id: int) -> Response:
        """Events keep the copy that they took."""
        return self.save(self._find(slug, id))

    @operation(TAG, "Delete a saved rule set")
    def delete(self, request: Request, slug: str, id: int) -> Response:
        delete_house_rules(house=self._find(slug, id), by=self.by)
        return Response(status=204)

    def _find(self, slug: str, pk: int) -> HouseRules:
        return get_object_or_404(HouseRules, club=find_own_club(self.request, slug), pk=pk)


urlpatterns = [
    path("me/", Me.as_view(), name="me"),
    path("clubs/<slug:slug>/members/", Members.as_view(), name="members"),
    path("clubs/<slug:slug>/members/<int:id>/", OneMember.as_view(), name="member"),
    path("clubs/<slug:slug>/members/<int:id>/link/", NewLink.as_view(), name="new-link"),
    path("clubs/<slug:slug>/rules/", SavedRuleSets.as_view(), name="saved-rule-sets"),
    path("clubs/<slug:slug>/rules/<int:id>/", SavedRuleSet.as_view(), name="saved-rule-set"),
]
