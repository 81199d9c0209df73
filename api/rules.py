"""Rule sets and the scorer. Nothing here is stored, and nothing needs a token."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.inputs import Body
from api.routes import Route, operation
from gameplay import rules as engine
from gameplay.refusals import Invalid
from tournaments.events.house_rules import checked_rules

TAG = "rules"


class RulesSectionSerializer(s.Serializer[Any]):
    title = s.CharField()
    sentences = s.ListField(child=s.CharField())


class DescribedRulesSerializer(s.Serializer[Any]):
    """A rule set with every option resolved, and in plain words."""

    rules = s.SerializerMethodField()
    headline = s.SerializerMethodField()
    description = s.SerializerMethodField()
    sections = s.SerializerMethodField()

    def rule_set(self, holder: Any) -> engine.RuleSet:
        return engine.resolve_rules(holder)

    def get_rules(self, holder: Any) -> dict[str, Any]:
        return self.rule_set(holder).to_json()

    def get_headline(self, holder: Any) -> str:
        return engine.headline(self.rule_set(holder))

    def get_description(self, holder: Any) -> str:
        sections = engine.describe(self.rule_set(holder))
        return "\n\n".join(" ".join(section.sentences) for section in sections)

    @extend_schema_field(RulesSectionSerializer(many=True))
    def get_sections(self, holder: Any) -> Any:
        return RulesSectionSerializer(engine.describe(self.rule_set(holder)), many=True).data


class PresetSerializer(DescribedRulesSerializer):
    name = s.CharField()
    title = s.CharField()
    summary = s.CharField()

    def rule_set(self, holder: engine.Preset) -> engine.RuleSet:
        return holder.rules


class RulesToCheckSerializer(Body):
    rules = s.DictField(help_text="A preset and any overrides.")


class SheetSerializer(s.Serializer[Any]):
    """Only for the schema: the scorer reads a sheet itself."""

    rules = s.DictField(required=False, help_text="A preset and any overrides.")
    start = s.ListField(
        child=s.DictField(), required=False, help_text="Each side's score and bags."
    )
    hands = s.ListField(
        child=s.ListField(child=s.DictField()),
        help_text="Each hand has each side's bids and tricks.",
    )
    time_up = s.IntegerField(required=False, help_text="The hand in which time was called.")


class SideScoreSerializer(s.Serializer[Any]):
    points = s.IntegerField()
    score = s.IntegerField()
    bags = s.IntegerField()
    set = s.BooleanField()


class ScoredSheetSerializer(s.Serializer[Any]):
    hands = s.ListField(child=SideScoreSerializer(many=True))
    winner = s.JSONField(allow_null=True, help_text='A side\'s index, "draw" or null.')


class OpenRoute(Route):
    """Works out an answer for anyone, whatever credentials come with the request."""

    authentication_classes = ()
    permission_classes = ()


class Presets(OpenRoute):
    @operation(TAG, "The preset rule sets", answer=PresetSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(list(engine.PRESETS.values()), PresetSerializer)


class CheckRules(OpenRoute):
    @operation(
        TAG, "Resolve a rule set", body=RulesToCheckSerializer, answer=DescribedRulesSerializer
    )
    def post(self, request: Request) -> Response:
        rules = checked_rules(self.body(RulesToCheckSerializer)["rules"])
        return Response(DescribedRulesSerializer(rules).data)


class Score(OpenRoute):
    @operation(TAG, "Score a sheet", body=SheetSerializer, answer=ScoredSheetSerializer)
    def post(self, request: Request) -> Response:
        try:
            return Response(engine.score_sheet(request.data).to_json())
        except engine.SheetError as error:
            raise Invalid(str(error), code="invalid_sheet") from error


urlpatterns = [
    path("rules/", Presets.as_view(), name="rules"),
    path("rules/check/", CheckRules.as_view(), name="rules-check"),
    path("score/", Score.as_view(), name="score"),
]
