"""Rounds: drawing the next, pairing one by hand, and a round's time and rules."""

from typing import Any

from django.db import transaction
from django.db.models import Count, Min, Q, QuerySet
from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.clashes import warned, with_warnings
from api.inputs import Body, Id, Many, Moment, Number
from api.lookups import find_round, find_tournament
from api.routes import Route, operation
from api.tournament_shapes import MOST_SIDES, TournamentSerializer
from api.tournaments import tournament_answer
from tournaments.formats import MAX_ENTRIES
from tournaments.formats.model import Bye
from tournaments.matches import arranging, progress
from tournaments.matches.models import Match, Round
from tournaments.matches.rulings import MAX_POINTS

TAG = "rounds"


class ByeSerializer(Body):
    entry = Id()
    points = Number(
        min_value=0,
        max_value=MAX_POINTS,
        required=False,
        allow_null=True,
        help_text="Without it, the stage's points for a bye.",
    )
    requested = s.BooleanField(default=False)


class PairingSerializer(Body):
    """Only for a stage that is paired by hand. An entry left out is absent."""

    matches = Many(child=Many(child=Id(), most=MOST_SIDES), most=MAX_ENTRIES // 2, required=False)
    byes = Many(child=ByeSerializer(), most=MAX_ENTRIES, required=False)

    def validate_byes(self, byes: list[Any]) -> dict[int, Bye]:
        by_entry = {bye["entry"]: Bye(bye.get("points"), bye["requested"]) for bye in byes}
        if len(by_entry) < len(byes):
            raise s.ValidationError("An entry can have only one bye in a round.")
        return by_entry


class RoundSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    stage = s.IntegerField(source="stage.number")
    number = s.IntegerField()
    name = s.CharField()
    starts_at = Moment(allow_null=True, help_text="The earliest time among its matches.")
    matches = s.IntegerField(source="match_count")
    undecided = s.IntegerField(help_text="How many of its matches are still to be decided.")
    rules = s.DictField()


class RoundChangesSerializer(Body):
    starts_at = Moment(
        required=False, allow_null=True, help_text="For each of its matches that has not begun."
    )
    rules = s.DictField(required=False, help_text="Differences from the stage's rules.")


class StageNumber(s.Serializer[Any]):
    stage = Id(required=False)


class Rounds(Route):
    @operation(TAG, "List rounds", query=StageNumber, answer=RoundSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        rounds = _rounds().filter(stage__tournament=find_tournament(request, slug))
        if stage := self.query(StageNumber).get("stage"):
            rounds = rounds.filter(stage__number=stage)
        return self.page(rounds.filter(match_count__gt=0), RoundSerializer)

    @operation(
        TAG, "Draw the next round", body=PairingSerializer, answer=TournamentSerializer, status=201
    )
    def post(self, request: Request, slug: str) -> Response:
        """At the end of a stage, this makes the cut and draws the next stage."""
        tournament = find_tournament(request, slug, to_organize=True)
        if pairing := self.body(PairingSerializer):
            matches, byes = pairing.get("matches", []), pairing.get("byes", {})
            progress.pair_round(tournament=tournament, matches=matches, byes=byes, by=self.by)
        else:
            progress.draw_next_round(tournament=tournament, by=self.by)
        return tournament_answer(tournament, 201)


class OneRound(Route):
    @operation(TAG, "A round", answer=RoundSerializer)
    def get(self, request: Request, id: int) -> Response:
        return Response(RoundSerializer(_rounds().get(pk=find_round(request, id).pk)).data)

    @operation(
        TAG,
        "Change a round's time or rules",
        body=RoundChangesSerializer,
        answer=with_warnings(RoundSerializer),
    )
    def patch(self, request: Request, id: int) -> Response:
        found = find_round(request, id, to_organize=True)
        changes = self.body(RoundChangesSerializer)
        with transaction.atomic():
            if "rules" in changes:
                arranging.set_round_rules(round=found, rules=changes["rules"], by=self.by)
            if "starts_at" in changes:
                arranging.schedule_round(round=found, starts_at=changes["starts_at"], by=self.by)
        return warned(self.get(request, id), found.stage.tournament, self.by)


def _rounds() -> QuerySet[Any]:
    undecided = Q(matches__status__in=(Match.Status.WAITING, *Match.OPEN))
    return (
        Round.objects.select_related("stage")
        .annotate(
            starts_at=Min("matches__starts_at"),
            match_count=Count("matches", filter=~Q(matches__key="")),
            undecided=Count("matches", filter=undecided),
        )
        .order_by("stage__number", "number")
    )


urlpatterns = [
    path("tournaments/<slug:slug>/rounds/", Rounds.as_view(), name="rounds"),
    path("rounds/<int:id>/", OneRound.as_view(), name="round"),
]
