"""Matches: reading them, and rearranging those that have not begun."""

from typing import Any

from django.db import transaction
from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.clashes import warned, with_warnings
from api.entries import SubstitutionSerializer
from api.inputs import Body, Id, Moment
from api.lookups import find_match, find_tournament, player_among
from api.match_shapes import MatchSerializer
from api.routes import Route, operation
from api.tournament_shapes import MOST_SIDES
from gameplay.refusals import Invalid
from tournaments.matches import arranging, stand_ins
from tournaments.matches.cards import match_card, match_cards
from tournaments.matches.models import Match, Side
from tournaments.matches.substitutes import substitute_for_match
from tournaments.players.models import Player

TAG = "matches"


class MatchFilters(s.Serializer[Any]):
    status = s.ChoiceField(Match.Status.values, required=False)
    stage = Id(source="round__stage__number", required=False)
    round = Id(source="round__number", required=False)
    group = Id(required=False)
    entry = Id(source="sides__entries", required=False)
    called = s.BooleanField(required=False)


class MatchChangesSerializer(Body):
    table = s.IntegerField(required=False, min_value=1, max_value=arranging.MAX_TABLE)
    starts_at = Moment(
        required=False, allow_null=True, help_text="Null means as soon as its sides are free."
    )


class SwapSerializer(Body):
    side = s.IntegerField(min_value=0, max_value=MOST_SIDES - 1)
    other_match = Id()
    other_side = s.IntegerField(min_value=0, max_value=MOST_SIDES - 1)


class StandInSerializer(Body):
    player = Id(required=False, help_text="Without it, everyone who has not sat.")


def match_answer(match: Match) -> Response:
    return Response(MatchSerializer(match_card(match.pk)).data)


class Matches(Route):
    @operation(TAG, "List matches", query=MatchFilters, answer=MatchSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """By stage, then round. A bye is a finished match with one side."""
        matches = find_tournament(request, slug).matches.filter(**self.query(MatchFilters))
        return self.page(matches.distinct(), MatchSerializer, match_cards)


class OneMatch(Route):
    @operation(TAG, "A match", answer=MatchSerializer)
    def get(self, request: Request, id: int) -> Response:
        return match_answer(find_match(request, id))

    @operation(
        TAG,
        "Change a match's table or time",
        body=MatchChangesSerializer,
        answer=with_warnings(MatchSerializer),
    )
    def patch(self, request: Request, id: int) -> Response:
        """A match of the same round that had the table gets this one's."""
        match = find_match(request, id, to_organize=True)
        changes = self.body(MatchChangesSerializer)
        with transaction.atomic():
            if "table" in changes:
                arranging.move_to_table(match=match, number=changes["table"], by=self.by)
            if "starts_at" in changes:
                arranging.schedule_match(match=match, starts_at=changes["starts_at"], by=self.by)
        return warned(match_answer(match), match.tournament, self.by)


class Swap(Route):
    @operation(TAG, "Swap a side with another", body=SwapSerializer, answer=MatchSerializer)
    def post(self, request: Request, id: int) -> Response:
        match = find_match(request, id, to_organize=True)
        swap = self.body(SwapSerializer)
        first = _side(match, match.pk, swap["side"], "side")
        second = _side(match, swap["other_match"], swap["other_side"], "other_side")
        arranging.swap_sides(first=first, second=second, by=self.by)
        return match_answer(match)


class MatchSubstitute(Route):
    @operation(
        TAG, "Replace a player for this match", body=SubstitutionSerializer, answer=MatchSerializer
    )
    def post(self, request: Request, id: int) -> Response:
        match = find_match(request, id, to_organize=True)
        change = self.body(SubstitutionSerializer)
        replaced = player_among(_players(match), change["replaced"], "replaced")
        substitute_for_match(match=match, replaced=replaced, who=change["player"], by=self.by)
        return match_answer(match)


class StandIns(Route):
    @operation(TAG, "Let bots stand in", body=StandInSerializer, answer=MatchSerializer)
    def post(self, request: Request, id: int) -> Response:
        """At an online table. A player who comes later takes the seat back."""
        match = find_match(request, id, to_organize=True)
        if player_id := self.body(StandInSerializer).get("player"):
            player = player_among(_players(match), player_id, "player")
            stand_ins.seat_bot_for(match=match, player=player, by=self.by)
        else:
            stand_ins.seat_bots_for_absent(tournament=match.tournament, match=match, by=self.by)
        return match_answer(match)


def _side(near: Match, match_id: int, index: int, field: str) -> Side:
    sides = Side.objects.filter(match__tournament=near.tournament_id, match=match_id, index=index)
    if side := sides.first():
        return side
    sentence = _("This tournament has no match %(match)d with a side %(side)d.")
    sentence %= {"match": match_id, "side": index}
    raise Invalid(sentence, fields={field: sentence})


def _players(match: Match) -> list[Player]:
    return [player for side in match_card(match.pk).sides for player in side.players]


urlpatterns = [
    path("tournaments/<slug:slug>/matches/", Matches.as_view(), name="matches"),
    path("matches/<int:id>/", OneMatch.as_view(), name="match"),
    path("matches/<int:id>/swap/", Swap.as_view(), name="swap"),
    path("matches/<int:id>/substitute/", MatchSubstitute.as_view(), name="match-substitute"),
    path("matches/<int:id>/stand-ins/", StandIns.as_view(), name="stand-ins"),
]
