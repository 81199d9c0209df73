"""Results: entering, correcting, confirming and disputing them, and their versions."""

from django.urls import path
from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework.request import Request
from rest_framework.response import Response

from api.lookups import find_match
from api.match_shapes import MatchSerializer
from api.matches import match_answer
from api.result_shapes import (
    NewResultSerializer,
    PreviewSerializer,
    ReportAnswerSerializer,
    ResultVersionSerializer,
)
from api.rosters import DryRun
from api.routes import Route, operation
from tournaments.matches import results
from tournaments.matches.cards import match_cards
from tournaments.matches.claims import Claim
from tournaments.matches.corrections import Later
from tournaments.matches.models import Result
from tournaments.players.models import Player

TAG = "results"
_MATCH_OR_PREVIEW = PolymorphicProxySerializer(
    "MatchOrPreview", [MatchSerializer, PreviewSerializer], resource_type_field_name=None
)


class MatchResult(Route):
    write_parameters = ("dry_run",)

    @operation(
        TAG,
        "Enter or correct a result",
        body=NewResultSerializer,
        query=DryRun,
        answer=_MATCH_OR_PREVIEW,
    )
    def put(self, request: Request, id: int) -> Response:
        """An organizer's is confirmed at once, and a player's waits for another side.

        A correction that reaches matches already begun is 409 with `affected`, unless `later` is
        given. The answer is the match, or for a dry run the preview.
        """
        match = find_match(request, id)
        body = self.body(NewResultSerializer)
        dry_run = self.query(DryRun)["dry_run"]
        preview = (results.preview_result if dry_run else results.enter_result)(
            match=match,
            claim=Claim(body.get("games", ()), body.get("forfeit", ())),
            replaces=body.get("replaces"),
            later=Later(body["later"]) if "later" in body else None,
            by=self.by,
        )
        return Response(PreviewSerializer(preview).data) if dry_run else match_answer(match)


class ReportAnswer(Route):
    def answer(self, id: int, *, agree: bool) -> Response:
        match = find_match(self.request, id)
        version = self.body(ReportAnswerSerializer)["version"]
        results.answer_report(match=match, version=version, agree=agree, by=self.by)
        return match_answer(match)


class Confirm(ReportAnswer):
    @operation(TAG, "Confirm a report", body=ReportAnswerSerializer, answer=MatchSerializer)
    def post(self, request: Request, id: int) -> Response:
        """For an organizer, or a player of a side that did not report it."""
        return self.answer(id, agree=True)


class Dispute(ReportAnswer):
    @operation(TAG, "Dispute a report", body=ReportAnswerSerializer, answer=MatchSerializer)
    def post(self, request: Request, id: int) -> Response:
        return self.answer(id, agree=False)


class Versions(Route):
    @operation(TAG, "Every version of a result", answer=ResultVersionSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """Until a duplicate round ends, only a table's own players get its figures and sheets."""
        match, visitor = find_match(request, id), request.user
        closed = match_cards([match], visitor if isinstance(visitor, Player) else None)[0].closed

        def as_seen(versions: list[Result]) -> list[Result]:
            for version in versions if closed else ():
                version.places, version.games, version.sheets = [], [], None
            return versions

        versions = match.results.select_related("entered_by", "confirmed_by")
        return self.page(versions, ResultVersionSerializer, as_seen)


urlpatterns = [
    path("matches/<int:id>/result/", MatchResult.as_view(), name="result"),
    path("matches/<int:id>/confirm/", Confirm.as_view(), name="confirm"),
    path("matches/<int:id>/dispute/", Dispute.as_view(), name="dispute"),
    path("matches/<int:id>/results/", Versions.as_view(), name="results"),
]
