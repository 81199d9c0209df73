"""What the result routes take and answer."""

from typing import Any

from rest_framework import serializers as s

from api.inputs import Body, Many, Moment
from api.match_shapes import OUTCOMES, MatchSerializer, integers
from api.tournament_shapes import MOST_SIDES
from gameplay.rules.ending import LONGEST_GAME
from tournaments.formats.plans import MAX_GAMES
from tournaments.matches.claims import MAX_SCORE, GameClaim
from tournaments.matches.corrections import Later
from tournaments.matches.models import Result

MAX_VERSION = 32_767


def _for_each_side(least: int, most: int) -> Many:
    child = s.IntegerField(min_value=least, max_value=most)
    return Many(child=child, most=MOST_SIDES, required=False)


class GameClaimSerializer(Body):
    """One game: its final scores, its places or its score sheet, or several of them."""

    scores = _for_each_side(-MAX_SCORE, MAX_SCORE)
    places = _for_each_side(1, MOST_SIDES)
    hands = Many(child=s.JSONField(), most=LONGEST_GAME, required=False)
    start = s.JSONField(required=False, help_text="As in a score sheet.")
    time_up = s.JSONField(required=False, help_text="As in a score sheet.")

    def validate(self, attrs: Any) -> GameClaim:
        scores, places = attrs.pop("scores", None), attrs.pop("places", None)
        return GameClaim(scores, places, sheet=attrs or None)


class NewResultSerializer(Body):
    # A knock-out match that is level after all its games goes on.
    games = Many(child=GameClaimSerializer(), most=2 * MAX_GAMES, required=False)
    forfeit = _for_each_side(0, MOST_SIDES - 1)
    replaces = s.IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_VERSION,
        help_text="The version that you saw, or 0 for none. A mismatch is 409.",
    )
    later = s.ChoiceField(
        [each.value for each in Later],
        required=False,
        help_text="What becomes of begun matches that a correction gives other sides.",
    )


class ReportAnswerSerializer(Body):
    version = s.IntegerField(min_value=1, max_value=MAX_VERSION, help_text="The report's.")


class RankChangeSerializer(s.Serializer[Any]):
    entry = s.IntegerField()
    name = s.CharField()
    before = s.IntegerField(allow_null=True)
    after = s.IntegerField(allow_null=True)


class MatchChangeSerializer(s.Serializer[Any]):
    before = MatchSerializer()
    after = MatchSerializer(allow_null=True, help_text="Null if it would leave the draw.")


class PreviewSerializer(s.Serializer[Any]):
    match = MatchSerializer(help_text="As it would be.")
    affected = integers(help_text="The later matches that have begun, which need `later`.")
    ranks = RankChangeSerializer(many=True)
    now_advancing = s.ListField(child=s.CharField())
    no_longer_advancing = s.ListField(child=s.CharField())
    champion_before = s.CharField(allow_null=True)
    champion_after = s.CharField(allow_null=True)
    later_matches = MatchChangeSerializer(many=True)


class GameFiguresSerializer(s.Serializer[Any]):
    places = integers()
    scores = integers(allow_null=True)
    sets = integers(allow_null=True)
    bags = integers(allow_null=True)


class ResultVersionSerializer(s.Serializer[Result]):
    version = s.IntegerField()
    status = s.ChoiceField(Result.Status.values)
    outcome = s.ChoiceField(OUTCOMES)
    places = integers()
    forfeits = integers()
    games = GameFiguresSerializer(many=True)
    sheets = s.ListField(
        child=s.DictField(allow_null=True),
        allow_null=True,
        help_text="A score sheet or null for each game. Null while a duplicate round is in play.",
    )
    reporting_side = s.IntegerField(allow_null=True)
    entered_by = s.CharField(allow_null=True, help_text="Null if it was played online.")
    entered_at = Moment()
    confirmed_by = s.CharField(allow_null=True)
    confirmed_at = Moment(allow_null=True)
