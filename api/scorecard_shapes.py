"""What is sent to a scorecard, and how it is described in the schema."""

from typing import Any

from rest_framework import serializers as s

from api.inputs import Body, Many
from gameplay.rules.ending import LONGEST_GAME
from tournaments.hall.pad import MAX_GAMES
from tournaments.hall.sides import IfHeld
from tournaments.matches.corrections import Later
from tournaments.matches.models.calls import REASON_LENGTH

MOST_SIDES = 4


def _hand(**options: Any) -> Many:
    return Many(child=s.DictField(), most=MOST_SIDES, **options)


def _version(help_text: str) -> s.IntegerField:
    return s.IntegerField(min_value=0, max_value=2**31 - 1, help_text=help_text)


class WrittenGameSerializer(Body):
    hands = Many(child=_hand(), most=LONGEST_GAME, help_text="As on a score sheet.")
    bids = _hand(allow_null=True, default=None, help_text="The hand in play, without tricks.")
    time_up = s.IntegerField(min_value=1, max_value=LONGEST_GAME, allow_null=True, default=None)


class WritingSerializer(Body):
    version = _version("The scorecard's version that these games were made from.")
    games = Many(child=WrittenGameSerializer(), most=MAX_GAMES)


class TakingSideSerializer(Body):
    if_held = s.ChoiceField([each.value for each in IfHeld], required=False)


class SendingScorecardSerializer(Body):
    version = _version("The scorecard's version.")
    later = s.ChoiceField([each.value for each in Later], required=False)


class ScorecardAnswerSerializer(Body):
    version = s.IntegerField(min_value=1, max_value=32_767, help_text="The report's version.")
    agree = s.BooleanField()


class ScorecardCallSerializer(Body):
    reason = s.CharField(max_length=REASON_LENGTH, allow_blank=True, default="")


class ScorecardQuery(s.Serializer[Any]):
    seen = s.CharField(required=False, help_text="A `stamp`. While it holds, the answer is 204.")


class ScorecardSerializer(s.Serializer[Any]):
    stamp = s.CharField()
    match = s.DictField()
    sides = s.ListField(child=s.DictField(), help_text="Each has `name`, `players` and `phones`.")
    you = s.DictField(help_text="`side` is the one that this phone writes for.")
    rules = s.DictField()
    inputs = s.DictField(help_text="What a hand needs under these rules.")
    version = s.IntegerField()
    games = WrittenGameSerializer(many=True)
    scored = s.ListField(child=s.DictField(), help_text="Each game, and the next if one is due.")
    outcome = s.CharField(allow_null=True, help_text="Given once the games decide the match.")
    report = s.DictField(allow_null=True)
    result = s.DictField(allow_null=True)
    clock = s.DictField(allow_null=True)
    director_called = s.BooleanField()
    notes = s.ListField(child=s.DictField(), help_text="What others did, the latest first.")
    next = s.DictField(allow_null=True, help_text="Where this side goes once the match is over.")


class TableCardSerializer(s.Serializer[Any]):
    tournament = s.CharField()
    table = s.IntegerField(help_text="Its number.")
    title = s.CharField(help_text="What the table is called.")
    match = s.IntegerField(allow_null=True, help_text="The match that is at the table now.")
