"""A stage's matches with the lines between them, for a client that draws its own bracket."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.lookups import find_tournament
from api.match_shapes import MatchSerializer, integers
from api.rounds import StageNumber
from api.routes import Route, operation
from api.standings import asked_stage
from tournaments.matches.cards import MatchCard, match_cards
from tournaments.matches.models import Match


class SourceSerializer(s.Serializer[Any]):
    seeds = integers(help_text="In the stage's field. Empty if the side comes from a match.")
    match = s.IntegerField(allow_null=True, help_text="The id of the match that feeds the side.")
    place = s.IntegerField(allow_null=True, help_text="There: 1 for its winner, 2 for the next.")


class BracketMatchSerializer(s.Serializer[Any]):
    match = MatchSerializer()
    sources = SourceSerializer(many=True, help_text="One for each side.")


def _linked(matches: list[Match]) -> list[dict[str, object]]:
    cards = match_cards(matches)
    feeding = Match.objects.filter(
        round__stage__in={card.match.round.stage_id for card in cards},
        key__in={side.from_match for card in cards for side in card.sides} - {""},
    )
    ids = {(stage, key): pk for stage, key, pk in feeding.values_list("round__stage", "key", "pk")}

    def sources(card: MatchCard) -> list[dict[str, object]]:
        return [
            {
                "seeds": side.seeds,
                "match": ids.get((card.match.round.stage_id, side.from_match)),
                "place": side.from_place,
            }
            for side in card.sides
        ]

    return [{"match": card, "sources": sources(card)} for card in cards]


class Bracket(Route):
    @operation(
        "matches", "The bracket", query=StageNumber, answer=BracketMatchSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        """Each match in the draw, by stage and round, with where its sides come from."""
        tournament = find_tournament(request, slug)
        drawn = tournament.matches.exclude(key="")
        if stage := asked_stage(self, tournament):
            drawn = drawn.filter(round__stage__number=stage)
        return self.page(drawn, BracketMatchSerializer, _linked)


urlpatterns = [path("tournaments/<slug:slug>/bracket/", Bracket.as_view(), name="bracket")]
