"""Standings, as they were last counted, and duplicate's deals."""

from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.urls import path
from django.utils.cache import get_conditional_response
from django.utils.translation import gettext as _
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.inputs import Moment
from api.lookups import find_tournament
from api.match_shapes import integers
from api.polling import polled, tagged
from api.rounds import StageNumber
from api.routes import Route, operation
from gameplay.refusals import NotFound
from tournaments import formats
from tournaments.events.models import Entry, Tournament
from tournaments.matches.state import read_stages
from tournaments.standings.boards import board_of, etag_of
from tournaments.standings.models import Standings
from tournaments.standings.selectors import standings_of

TAG = "standings"


class RankedEntrySerializer(s.Serializer[Any]):
    id = s.IntegerField()
    name = s.CharField()
    players = s.ListField(child=s.CharField())
    status = s.ChoiceField(Entry.Status.values)


class RowSerializer(s.Serializer[Any]):
    rank = s.IntegerField()
    group = s.IntegerField(allow_null=True)
    stage = s.IntegerField(help_text="The stage that the figures are from.")
    entry = RankedEntrySerializer()
    played = s.IntegerField()
    wins = s.IntegerField()
    draws = s.IntegerField()
    losses = s.IntegerField()
    points = s.FloatField(help_text="In duplicate, the percentage.")
    points_for = s.FloatField()
    points_against = s.FloatField()
    matchpoints = s.FloatField(allow_null=True)
    adjustments = s.ListField(child=s.DictField(), help_text="Each has `points` and `reason`.")
    tiebreaks = s.DictField(child=s.FloatField(allow_null=True))
    decided_by = s.CharField(allow_null=True)
    reason = s.CharField(help_text="Why this row is above, or level with, the next.")
    working = s.DictField(child=s.ListField(child=s.CharField()))


class StandingsSerializer(s.Serializer[Any]):
    """Only for the schema: the rows are stored as they are sent."""

    tournament = s.SlugField()
    status = s.ChoiceField(Tournament.Status.values)
    version = s.IntegerField()
    current = s.BooleanField(help_text="False while a newer result is being counted.")
    updated_at = Moment()
    champion = RankedEntrySerializer(allow_null=True)
    rows = RowSerializer(many=True)


class DealTableSerializer(s.Serializer[Any]):
    match = s.IntegerField()
    entries = integers()
    values = s.ListField(child=s.FloatField(), help_text="Each side's points less the other's.")
    matchpoints = s.ListField(child=s.FloatField())


class DealSerializer(s.Serializer[Any]):
    stage = s.IntegerField()
    round = s.IntegerField()
    deal = s.IntegerField()
    top = s.IntegerField(help_text="The most matchpoints that a pair can get.")
    tables = DealTableSerializer(many=True)


def asked_standings(route: Route, tournament: Tournament) -> Standings:
    return standings_of(tournament, asked_stage(route, tournament))


def asked_stage(route: Route, tournament: Tournament) -> int:
    """Its number, or 0 for them all. A stage that is not in the plan is not found."""
    stage: int | None = route.query(StageNumber).get("stage")
    if stage and not tournament.stages.filter(number=stage).exists():
        raise NotFound(_("This tournament has no stage %d.") % stage)
    return stage or Standings.OVERALL


class Ranking(Route):
    @polled
    @operation(TAG, "The standings", query=StageNumber, answer=StandingsSerializer)
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        """Overall, or of one stage. Send the `ETag` back as `If-None-Match` to get 304."""
        tournament = find_tournament(request, slug)
        stage = asked_stage(self, tournament)
        etag = etag_of(tournament, stage)
        response = get_conditional_response(request, etag)
        if response is None:
            board = board_of(tournament, stage)
            etag, response = board.etag, HttpResponse(board.body, content_type="application/json")
        return tagged(response, etag)


class Deals(Route):
    @operation(TAG, "Duplicate deals", query=StageNumber, answer=DealSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Every table's result on each deal, for the rounds that have ended."""
        tournament = find_tournament(request, slug)
        wanted = self.query(StageNumber).get("stage")
        deals = [
            {
                "stage": state.stage.number,
                "round": deal.round,
                "deal": deal.deal,
                "top": deal.top,
                "tables": [_table(table, state.matches[table.fixture].id) for table in deal.tables],
            }
            for state in read_stages(tournament)
            if state.format.same_deals and wanted in (None, state.stage.number)
            for deal in formats.deal_results(state.facts)
        ]
        return self.page(deals, DealSerializer)


def _table(table: formats.TableResult, match_id: int) -> dict[str, Any]:
    return {
        "match": match_id,
        "entries": table.entries,
        "values": table.values,
        "matchpoints": table.matchpoints,
    }


urlpatterns = [
    path("tournaments/<slug:slug>/standings/", Ranking.as_view(), name="standings"),
    path("tournaments/<slug:slug>/deals/", Deals.as_view(), name="deals"),
]
