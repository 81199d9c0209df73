"""Scorecards at real tables. A table's code stands in for an account here."""

import re

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from api import scorecard_shapes as shapes
from api.routes import Route, operation
from gameplay.refusals import Invalid
from tournaments.hall import scorecards, sides
from tournaments.hall.access import PHONE_KEY, Scorer, open_scorecard
from tournaments.hall.pad import Game
from tournaments.hall.presenting import scorecard_json, stamp_of
from tournaments.hall.table_cards import table_with_code
from tournaments.matches.corrections import Later
from tournaments.players.models import Player

TAG = "scorecards"
SCORECARD = shapes.ScorecardSerializer
_HEADERS = {
    "X-Table-Code": "The code on the table's card. Players of the match and the desk need none.",
    "X-Phone-Key": "22 to 100 random letters, digits, - or _, that the client chose and keeps.",
}


@extend_schema(
    parameters=[
        OpenApiParameter(name, str, OpenApiParameter.HEADER, description=description)
        for name, description in _HEADERS.items()
    ]
)
class ScorecardRoute(Route):
    permission_classes = [AllowAny]

    @property
    def scorer(self) -> Scorer:
        user, headers = self.request.user, self.request.headers
        key = headers.get("X-Phone-Key", "")
        if key and not re.fullmatch(PHONE_KEY, key):
            raise Invalid(_("X-Phone-Key must be 22 to 100 random letters, digits, - or _."))
        player = user if isinstance(user, Player) else None
        return Scorer(player, headers.get("X-Table-Code", ""), key)

    def scorecard(self, id: int, seen: str | None = None) -> Response:
        access = open_scorecard(id, self.scorer)
        headers = {"Cache-Control": "no-store"}
        if seen and seen == stamp_of(access):
            return Response(status=204, headers=headers)
        return Response(scorecard_json(access), headers=headers)


class TableByCode(Route):
    @operation(TAG, "The match at the table with this code", answer=shapes.TableCardSerializer)
    def get(self, request: Request, code: str) -> Response:
        table = table_with_code(code)
        match = table.matches.filter(called=True).values_list("pk", flat=True).first()
        found = {"tournament": table.tournament.slug, "match": match}
        found |= {"table": table.number, "title": str(table)}
        return Response(found, headers={"Cache-Control": "no-store"})


class Scorecard(ScorecardRoute):
    @operation(
        TAG, "A match's scorecard", query=shapes.ScorecardQuery, answer=SCORECARD, also={204: None}
    )
    def get(self, request: Request, id: int) -> Response:
        return self.scorecard(id, self.query(shapes.ScorecardQuery).get("seen"))

    @operation(TAG, "Write on a scorecard", body=shapes.WritingSerializer, answer=SCORECARD)
    def put(self, request: Request, id: int) -> Response:
        """Replaces every game. It is 409 `stale` if someone else has written since `version`."""
        body = self.body(shapes.WritingSerializer)
        games = [Game(**game) for game in body["games"]]
        scorecards.write_games(
            match_id=id, scorer=self.scorer, version=body["version"], games=games
        )
        return self.scorecard(id)


class Side(ScorecardRoute):
    @operation(TAG, "Score for a side", body=shapes.TakingSideSerializer, answer=SCORECARD)
    def put(self, request: Request, id: int, side: int) -> Response:
        """It is 409 `side_held` if another phone has the side, unless `if_held` says what to do."""
        asked = self.body(shapes.TakingSideSerializer).get("if_held")
        if_held = sides.IfHeld(asked) if asked else None
        sides.take_side(match_id=id, scorer=self.scorer, side=side, if_held=if_held)
        return self.scorecard(id)

    @operation(TAG, "Give up a side, or as the desk release it", answer=SCORECARD)
    def delete(self, request: Request, id: int, side: int) -> Response:
        sides.release_side(match_id=id, scorer=self.scorer, side=side)
        return self.scorecard(id)


class Report(ScorecardRoute):
    @operation(TAG, "Send the result", body=shapes.SendingScorecardSerializer, answer=SCORECARD)
    def post(self, request: Request, id: int) -> Response:
        """A side's waits for an answer. An organizer's is confirmed at once."""
        body = self.body(shapes.SendingScorecardSerializer)
        scorecards.report_scorecard(
            match_id=id,
            scorer=self.scorer,
            version=body["version"],
            later=Later(body["later"]) if "later" in body else None,
        )
        return self.scorecard(id)

    @operation(TAG, "Take the result back", answer=SCORECARD)
    def delete(self, request: Request, id: int) -> Response:
        scorecards.take_back_report(match_id=id, scorer=self.scorer)
        return self.scorecard(id)


class Answer(ScorecardRoute):
    @operation(TAG, "Confirm or dispute", body=shapes.ScorecardAnswerSerializer, answer=SCORECARD)
    def post(self, request: Request, id: int) -> Response:
        body = self.body(shapes.ScorecardAnswerSerializer)
        scorecards.answer_scorecard(match_id=id, scorer=self.scorer, **body)
        return self.scorecard(id)


class Call(ScorecardRoute):
    @operation(TAG, "Call the director", body=shapes.ScorecardCallSerializer, answer=SCORECARD)
    def post(self, request: Request, id: int) -> Response:
        reason = self.body(shapes.ScorecardCallSerializer)["reason"]
        scorecards.call_from_scorecard(match_id=id, scorer=self.scorer, reason=reason)
        return self.scorecard(id)


_SCORECARD = "matches/<int:id>/scorecard/"

urlpatterns = [
    path("table-cards/<str:code>/", TableByCode.as_view(), name="table-by-code"),
    path(_SCORECARD, Scorecard.as_view(), name="scorecard"),
    path(f"{_SCORECARD}sides/<int:side>/", Side.as_view(), name="scorecard-side"),
    path(f"{_SCORECARD}report/", Report.as_view(), name="scorecard-report"),
    path(f"{_SCORECARD}answer/", Answer.as_view(), name="scorecard-answer"),
    path(f"{_SCORECARD}call/", Call.as_view(), name="scorecard-call"),
]
