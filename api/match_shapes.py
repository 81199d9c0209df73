"""A match as the API answers it, from its card."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from api.inputs import Moment
from tournaments.formats import places_from_scores
from tournaments.formats.model import Bracket, OutcomeKind
from tournaments.matches.cards import MatchCard, ResultCard, SideCard
from tournaments.matches.models import Match

OUTCOMES = [kind.value for kind in OutcomeKind]


def integers(**options: Any) -> s.ListField:
    return s.ListField(child=s.IntegerField(), **options)


class SideSerializer(s.Serializer[SideCard]):
    entries = integers()
    name = s.CharField(help_text="While the side is not known, where it will come from.")
    players = s.SerializerMethodField()
    player_ids = s.SerializerMethodField()
    known = s.BooleanField()
    score = s.IntegerField(allow_null=True, help_text="Live while in play; games won in a series.")

    def get_players(self, side: SideCard) -> list[str]:
        return [player.name for player in side.players]

    def get_player_ids(self, side: SideCard) -> list[int]:
        return [player.pk for player in side.players]


class MatchGameSerializer(s.Serializer[Any]):
    scores = integers(required=False)
    places = integers(required=False, help_text="Given unless they follow from the scores.")


class ResultSerializer(s.Serializer[ResultCard]):
    version = s.IntegerField(help_text="0 for a bye, or a forfeit by withdrawal.")
    outcome = s.ChoiceField(OUTCOMES)
    winner = s.JSONField(allow_null=True, help_text='A side\'s index, "draw" or null.')
    places = integers()
    forfeits = integers()
    games = s.SerializerMethodField()

    @extend_schema_field(MatchGameSerializer(many=True))
    def get_games(self, result: ResultCard) -> list[dict[str, list[int]]]:
        return [_game(game.get("scores"), game["places"]) for game in result.games]


class ReportSerializer(ResultSerializer):
    reporting_side = s.IntegerField(allow_null=True)


class MatchSerializer(s.Serializer[MatchCard]):
    id = s.IntegerField()
    stage = s.IntegerField(source="match.round.stage.number")
    round = s.IntegerField(source="match.round.number")
    group = s.IntegerField(source="match.group", allow_null=True)
    bracket = s.SerializerMethodField()
    table = s.IntegerField(source="match.table.number", allow_null=True)
    status = s.ChoiceField(Match.Status.values, source="match.status")
    starts_at = Moment(allow_null=True)
    sides = SideSerializer(many=True)
    result = ResultSerializer(allow_null=True)
    games = s.SerializerMethodField(help_text="The ids of its online games.")
    report = ReportSerializer(allow_null=True, help_text="A result that waits to be confirmed.")
    number = s.IntegerField(source="match.number", allow_null=True)
    title = s.CharField(source="match.title")
    note = s.CharField(source="match.note", help_text="Such as that a rematch was forced.")
    called = s.BooleanField(source="match.called", help_text="It is next for all who are in it.")
    playoff = s.BooleanField(source="match.playoff", help_text="It settles a tie at the cut.")

    @extend_schema_field(s.ChoiceField([each.value for each in Bracket], allow_null=True))
    def get_bracket(self, card: MatchCard) -> str | None:
        return card.match.bracket or None

    def get_games(self, card: MatchCard) -> list[str]:
        return [str(game.id) for game in card.games]


def _game(scores: list[int] | None, places: list[int]) -> dict[str, list[int]]:
    if not scores:
        return {"places": places}
    implied = tuple(places) == places_from_scores(scores)
    return {"scores": scores} if implied else {"scores": scores, "places": places}
