"""What a director does to online games in play."""

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.inputs import Body, Id
from api.lookups import find_match, find_tournament, player_among
from api.online import TAG
from api.online_shapes import OnlineSettingsSerializer, TableStateSerializer, table_state
from api.routes import Route, operation
from api.tournament_shapes import MOST_SIDES
from gameplay.games.services import MAX_CLOCK_SECONDS, MAX_REASON_LENGTH
from tournaments.matches.cards import match_card
from tournaments.matches.models import Match
from tournaments.matches.online import directing
from tournaments.matches.online.settings import settings_of


class ReasonSerializer(Body):
    reason = s.CharField(
        required=False,
        allow_blank=True,
        max_length=MAX_REASON_LENGTH,
        help_text="Shown at the table.",
    )


class AwardSerializer(ReasonSerializer):
    winner = s.IntegerField(min_value=0, max_value=MOST_SIDES - 1, help_text="A side's index.")


class MoreTimeSerializer(Body):
    seconds = s.IntegerField(min_value=1, max_value=MAX_CLOCK_SECONDS)
    player = Id(required=False, help_text="For their bank. Without it, for the game's time limit.")


def _answer(match: Match) -> Response:
    match.refresh_from_db()
    return Response(table_state(match))


class Pause(Route):
    @operation(TAG, "Pause a table", body=ReasonSerializer, answer=TableStateSerializer)
    def post(self, request: Request, id: int) -> Response:
        match = find_match(request, id, to_organize=True)
        directing.pause_table(match=match, by=self.by, **self.body(ReasonSerializer))
        return _answer(match)


class Resume(Route):
    @operation(TAG, "Resume a table", answer=TableStateSerializer)
    def post(self, request: Request, id: int) -> Response:
        match = find_match(request, id, to_organize=True)
        self.body()
        directing.resume_table(match=match, by=self.by)
        return _answer(match)


class AddTime(Route):
    @operation(TAG, "Add time", body=MoreTimeSerializer, answer=TableStateSerializer)
    def post(self, request: Request, id: int) -> Response:
        match = find_match(request, id, to_organize=True)
        more = self.body(MoreTimeSerializer)
        players = [player for side in match_card(match.pk).sides for player in side.players]
        player = player_among(players, more["player"], "player") if "player" in more else None
        directing.add_time(match=match, seconds=more["seconds"], player=player, by=self.by)
        return _answer(match)


class Restart(Route):
    @operation(TAG, "Restart the open game", answer=TableStateSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Its hands are thrown away. Earlier games of the match stand."""
        match = find_match(request, id, to_organize=True)
        self.body()
        directing.restart_game(match=match, by=self.by)
        return _answer(match)


class Award(Route):
    @operation(TAG, "Award the open game", body=AwardSerializer, answer=TableStateSerializer)
    def post(self, request: Request, id: int) -> Response:
        """It counts as one game. To decide the whole match, enter its result."""
        match = find_match(request, id, to_organize=True)
        directing.award_game(match=match, by=self.by, **self.body(AwardSerializer))
        return _answer(match)


class PauseAll(Route):
    @operation(TAG, "Pause every table", body=ReasonSerializer, answer=OnlineSettingsSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """No table opens until the event is resumed."""
        tournament = find_tournament(request, slug, to_organize=True)
        directing.pause_all(tournament=tournament, by=self.by, **self.body(ReasonSerializer))
        return Response(OnlineSettingsSerializer(settings_of(tournament)).data)


class ResumeAll(Route):
    @operation(TAG, "Resume every table", answer=OnlineSettingsSerializer)
    def post(self, request: Request, slug: str) -> Response:
        tournament = find_tournament(request, slug, to_organize=True)
        self.body()
        directing.resume_all(tournament=tournament, by=self.by)
        return Response(OnlineSettingsSerializer(settings_of(tournament)).data)


urlpatterns = [
    path("matches/<int:id>/pause/", Pause.as_view(), name="pause-table"),
    path("matches/<int:id>/resume/", Resume.as_view(), name="resume-table"),
    path("matches/<int:id>/add-time/", AddTime.as_view(), name="add-time"),
    path("matches/<int:id>/restart/", Restart.as_view(), name="restart-game"),
    path("matches/<int:id>/award/", Award.as_view(), name="award-game"),
    path("tournaments/<slug:slug>/pause/", PauseAll.as_view(), name="pause-all"),
    path("tournaments/<slug:slug>/resume/", ResumeAll.as_view(), name="resume-all"),
]
