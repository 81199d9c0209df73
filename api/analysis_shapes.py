"""For the schema: what hints and reviews look like."""

from rest_framework import serializers as s

from api.game_shapes import MoveSerializer


class HintSerializer(MoveSerializer):
    reason = s.CharField()
    level = s.CharField(help_text="Whose advice it is: expert, or standard if there was no search.")


class ThinkingSerializer(s.Serializer[None]):
    status = s.CharField(help_text="Always `thinking`.")


class MistakeSerializer(s.Serializer[None]):
    seq = s.IntegerField(help_text="The move's number in the record.")
    hand = s.IntegerField()
    phase = s.CharField()
    trick = s.IntegerField(allow_null=True, help_text="From 1. Null before the play.")
    seat = s.IntegerField()
    stand_in = s.BooleanField(help_text="A bot made this move for a person.")
    action = s.DictField()
    better = s.DictField()
    chance = s.FloatField(help_text="The side's chance of winning the game after `action`.")
    better_chance = s.FloatField(help_text="The same after `better`.")
    cost = s.FloatField(help_text="The gap between those two.")
    reason = s.CharField(help_text="What `better` gains.")


class ReviewSerializer(s.Serializer[None]):
    status = s.CharField(help_text="One of not_asked, working, done, failed, unavailable.")
    detail = s.CharField(allow_blank=True, help_text="Why it failed or is unavailable.")
    hands = s.IntegerField()
    hands_done = s.IntegerField()
    judged = s.IntegerField(help_text="How many choices were weighed.")
    not_judged = s.IntegerField(help_text="How many were of kinds that the expert leaves alone.")
    chances = s.ListField(
        child=s.ListField(child=s.FloatField()),
        help_text="Each side's chance of winning: at the start, then after each finished hand.",
    )
    mistakes = MistakeSerializer(many=True, help_text="Each seat's costliest, the worst first.")
