"""For the schema, a game's view. The manual's page on the game view says what each field means."""

from typing import Any

from rest_framework import serializers as s

from api.game_shapes import OutcomeSerializer, SeatCardSerializer, card_list
from api.match_shapes import integers
from gameplay.games.models import Game
from gameplay.rules import Phase


def _bids() -> s.ListField:
    help_text = 'By seat: a number, "nil", "blind_nil" or null.'
    return s.ListField(child=s.JSONField(allow_null=True), help_text=help_text)


def _integers_or_nulls(help_text: str) -> s.ListField:
    return s.ListField(child=s.IntegerField(allow_null=True), help_text=help_text)


class GamePauseSerializer(s.Serializer[Any]):
    reason = s.CharField(allow_blank=True)


class TrickSerializer(s.Serializer[Any]):
    plays = SeatCardSerializer(many=True)
    winner = s.IntegerField()


class ExposedHandSerializer(s.Serializer[Any]):
    seat = s.IntegerField()
    cards = card_list()


class AnnouncedTricksSerializer(s.Serializer[Any]):
    sure = s.IntegerField()
    possible = s.IntegerField()


class MadeCallSerializer(s.Serializer[Any]):
    seat = s.IntegerField()
    call = s.CharField()


class QuestionSerializer(s.Serializer[Any]):
    seat = s.IntegerField()
    action = s.DictField()
    answer = s.BooleanField(allow_null=True)


class HandResultSerializer(s.Serializer[Any]):
    points = s.IntegerField()
    score = s.IntegerField()
    bags = s.IntegerField()
    set = s.BooleanField()
    contract = s.IntegerField(allow_null=True)
    tricks = s.IntegerField()
    nils = s.IntegerField()


class ScoreLineSerializer(s.Serializer[Any]):
    text = s.CharField()
    points = s.IntegerField()


class HandSummarySerializer(HandResultSerializer):
    bags_taken = s.IntegerField()
    lines = ScoreLineSerializer(many=True)


class PreviousHandSerializer(s.Serializer[Any]):
    number = s.IntegerField()
    dealer = s.IntegerField()
    order = integers()
    bids = _bids()
    tricks_won = integers()
    tricks = TrickSerializer(many=True)
    widow = card_list()
    summary = HandSummarySerializer(many=True)


class GameViewSerializer(OutcomeSerializer):
    """What one seat, or a spectator, may know. Before the deal most of it is empty or null."""

    status = s.ChoiceField(Game.Status.values)
    seq = s.IntegerField(help_text="Send it back with a move.")
    practice = s.BooleanField()
    pause = GamePauseSerializer(allow_null=True)
    claimed_by = s.IntegerField(allow_null=True)
    conceded = integers(help_text="Sides, in the order they gave up.")
    deadline = s.DateTimeField(allow_null=True)
    bank_starts = s.DateTimeField(allow_null=True)
    time_limit = s.DateTimeField(allow_null=True)
    now = s.DateTimeField()

    seat = s.IntegerField(allow_null=True, help_text="Null for a spectator.")
    phase = s.ChoiceField(["waiting", *(phase.value for phase in Phase)])
    turn = s.IntegerField(allow_null=True)
    playing = s.IntegerField(allow_null=True, help_text="The seat whose cards are played.")
    prompt = s.CharField(allow_blank=True)
    legal = s.ListField(child=s.DictField(), help_text="Actions. Empty unless it is your turn.")
    why_not = s.DictField(child=s.CharField(), help_text="By card, why it may not be played.")
    rest_are_mine = s.BooleanField()

    hand_number = s.IntegerField()
    redeals = s.IntegerField()
    misdeal_by = s.IntegerField(allow_null=True)
    dealer = s.IntegerField(allow_null=True)
    order = integers(help_text="The seats, clockwise.")
    sides = _integers_or_nulls("By seat.")
    tricks_in_hand = s.IntegerField()
    ranks = s.DictField(child=card_list(), help_text="By suit, highest first.")
    top_trumps = card_list()
    cancel_card = s.CharField(allow_null=True)

    hand = card_list(allow_null=True, help_text="Null for a spectator, and before looking.")
    cards_left = integers()
    exposed = ExposedHandSerializer(many=True)
    cut_cards = card_list()
    cut_given = SeatCardSerializer(many=True)
    drawn = s.CharField(allow_null=True)
    stock = s.IntegerField()
    passed = card_list()
    received = card_list()
    discarded = card_list()

    bids_itself = s.BooleanField()
    bids = _bids()
    announcements = s.ListField(child=AnnouncedTricksSerializer(allow_null=True))
    contracts = _integers_or_nulls("By side.")
    blind = s.ListField(child=s.BooleanField(), help_text="By side.")
    calls = MadeCallSerializer(many=True)
    questions = QuestionSerializer(many=True)
    declarer = s.IntegerField(allow_null=True)
    total_bid = s.IntegerField()

    trick = SeatCardSerializer(many=True)
    tricks = TrickSerializer(many=True)
    tricks_won = integers(help_text="By seat.")
    spades_broken = s.BooleanField()

    display_scores = integers(help_text="By side, as they should be shown.")
    history = s.ListField(child=HandResultSerializer(many=True), help_text="By hand, then side.")
    previous = PreviousHandSerializer(allow_null=True)
    time_up = s.BooleanField()
