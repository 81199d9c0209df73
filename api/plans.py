"""Choosing a plan: the formats, the tiebreaks, ready plans, and how big a plan would be."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.inputs import Body
from api.routes import operation
from api.rules import OpenRoute
from api.tournament_shapes import Stages
from tournaments import formats
from tournaments.events.house_rules import checked_rules
from tournaments.events.models import Tournament
from tournaments.events.plans import check_stages, plan_of, unsaved_stages

TAG = "plans"


class NamedSerializer(s.Serializer[Any]):
    name = s.CharField()

    def get_fields(self) -> dict[str, s.Field[Any, Any, Any, Any]]:
        # Declared as an attribute, this would hide the serializer's own `label`.
        return {**super().get_fields(), "label": s.CharField()}


class FormatSerializer(NamedSerializer):
    summary = s.CharField()
    options = s.DictField(help_text="A JSON Schema of the stage's `options`.")
    default_tiebreaks = s.ListField(child=s.CharField())
    individuals = s.BooleanField(help_text="Entries are single players, whatever the rules seat.")
    many_sides = s.BooleanField(help_text="It can seat three or four sides at a table.")


class TiebreakSerializer(NamedSerializer):
    summary = s.CharField()
    lower_wins = s.BooleanField()


class ReadyPlanSerializer(NamedSerializer):
    summary = s.CharField()
    smallest = s.IntegerField()
    largest = s.IntegerField()
    stages = s.ListField(child=s.DictField(), help_text="As `POST tournaments/` takes them.")


class FieldSize(s.Serializer[Any]):
    entries = s.IntegerField(required=False, min_value=2, max_value=formats.MAX_ENTRIES)


class PlanSerializer(Body):
    entries = s.IntegerField(min_value=2, max_value=formats.MAX_ENTRIES)
    venue = s.ChoiceField(Tournament.Venue.values, default=Tournament.Venue.ONLINE.value)
    rules = s.DictField(required=False)
    stages = Stages()


class StageEstimateSerializer(s.Serializer[Any]):
    entries = s.IntegerField(source="entrants")
    rounds = s.IntegerField()
    matches = s.IntegerField(help_text="At most, and without byes.")
    games = s.IntegerField()
    tables = s.IntegerField()
    minutes = s.IntegerField(allow_null=True, help_text="Where the format runs to a clock.")
    deals = s.IntegerField(allow_null=True, help_text="Where a game has a fixed number.")


class EstimateSerializer(s.Serializer[Any]):
    stages = StageEstimateSerializer(many=True)


class Formats(OpenRoute):
    @operation(TAG, "The formats", answer=FormatSerializer(many=True))
    def get(self, request: Request) -> Response:
        shown = ("label", "summary", "default_tiebreaks", "individuals", "many_sides")
        rows = [
            {"name": name, "options": each.Options.model_json_schema()}
            | {fact: getattr(each, fact) for fact in shown}
            for name, each in formats.FORMATS.items()
        ]
        return self.page(rows, FormatSerializer)


class Tiebreaks(OpenRoute):
    @operation(TAG, "The tiebreaks", answer=TiebreakSerializer(many=True))
    def get(self, request: Request) -> Response:
        rows = [
            {"name": name, "label": each.label, "summary": each.help, "lower_wins": each.lower_wins}
            for name, each in formats.TIEBREAKS.items()
        ]
        return self.page(rows, TiebreakSerializer)


class ReadyPlans(OpenRoute):
    @operation(TAG, "Ready plans", query=FieldSize, answer=ReadyPlanSerializer(many=True))
    def get(self, request: Request) -> Response:
        """With `entries`, those that suit that field. Without, each for its smallest."""
        size = self.query(FieldSize).get("entries")
        shown = ("label", "summary", "smallest", "largest")
        rows = [
            {"name": name, "stages": plan.stages(size or plan.smallest)}
            | {fact: getattr(plan, fact) for fact in shown}
            for name, plan in formats.READY_PLANS.items()
            if size is None or plan.smallest <= size <= plan.largest
        ]
        return self.page(rows, ReadyPlanSerializer)


class Estimate(OpenRoute):
    @operation(TAG, "How big a plan would be", body=PlanSerializer, answer=EstimateSerializer)
    def post(self, request: Request) -> Response:
        """A plan that cannot work for this field is refused, with what would work."""
        plan = self.body(PlanSerializer)
        rules = checked_rules(plan.get("rules"))
        tournament = Tournament(venue=plan["venue"], rules=rules.to_json())
        stages = unsaved_stages(tournament, plan["stages"])
        check_stages(tournament, stages, plan["entries"])
        sizes = formats.estimate([plan_of(tournament, each) for each in stages], plan["entries"])
        return Response(EstimateSerializer({"stages": sizes}).data)


urlpatterns = [
    path("formats/", Formats.as_view(), name="formats"),
    path("tiebreaks/", Tiebreaks.as_view(), name="tiebreaks"),
    path("plans/", ReadyPlans.as_view(), name="plans"),
    path("plans/estimate/", Estimate.as_view(), name="estimate"),
]
