"""What the games routes take, and for the schema, what they answer."""

from typing import Any

from rest_framework import serializers as s

from api.inputs import Body, Many, Moment
from gameplay import bots
from gameplay.games.models import Game
from gameplay.games.services import MAX_CLOCK_SECONDS, MAX_SEQ, SeatPlan
from tournaments.players.models import Player

MOST_SEATS = 6
_LEVELS = f"One of {', '.join(bots.LEVELS)}."


class SeatPlanSerializer(s.Serializer[SeatPlan]):
    """A person, a bot, or `{}` for a seat that anyone with the game's id may take."""

    username = s.CharField(required=False, max_length=150)
    bot = s.CharField(required=False, max_length=20, help_text=_LEVELS)

    def to_internal_value(self, data: Any) -> SeatPlan:
        given = super().to_internal_value(data)
        # A misspelt key would otherwise open the seat to strangers.
        if len(data) > 1 or data.keys() != given.keys():
            shapes = 'A seat is {"username": ...}, {"bot": ...}, or {} to leave it open.'
            raise s.ValidationError({"non_field_errors": [shapes]})
        if "username" not in given:
            return SeatPlan(bot_level=given.get("bot"))
        player = Player.objects.named(given["username"]).filter(is_active=True).first()
        if player is None:
            raise s.ValidationError({"username": [f"There is no user “{given['username']}”."]})
        return SeatPlan(player.name, player.pk)


class NewGameSerializer(Body):
    rules = s.DictField(default=None, allow_null=True, help_text="A preset and any overrides.")
    seats = Many(child=SeatPlanSerializer(), most=MOST_SEATS)
    turn_seconds = s.IntegerField(
        default=None, allow_null=True, min_value=1, max_value=MAX_CLOCK_SECONDS
    )
    bank_seconds = s.IntegerField(
        default=None, allow_null=True, min_value=0, max_value=MAX_CLOCK_SECONDS
    )


class SitSerializer(Body):
    nonce = s.CharField(required=False, allow_null=True, help_text="32 hex digits, set once.")
    seat = s.IntegerField(required=False, help_text="An open seat, for a caller who has none.")


class FillSerializer(Body):
    level = s.CharField(required=False, help_text=_LEVELS)


class ClaimSerializer(Body):
    seq = s.IntegerField(min_value=0, max_value=MAX_SEQ, help_text="From the view being answered.")


class MoveSerializer(ClaimSerializer):
    action = s.DictField(help_text="An item of the view's `legal`.")


def card_list(**options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(), **options)


class GameSeatSerializer(s.Serializer[None]):
    name = s.CharField()
    side = s.IntegerField()
    bot = s.CharField(allow_null=True, help_text="The level of the bot that holds the seat.")
    stand_in = s.BooleanField(help_text="That bot is playing for a person.")
    sat = s.BooleanField()
    open = s.BooleanField()
    conceding = s.BooleanField(help_text="This person has offered to concede.")
    timed_out = s.BooleanField(
        help_text="A bot made this person's last move because their time ran out."
    )


class SeatCardSerializer(s.Serializer[None]):
    seat = s.IntegerField()
    card = s.CharField()


class GameScoreSerializer(s.Serializer[None]):
    score = s.IntegerField()
    bags = s.IntegerField()


class OutcomeSerializer(s.Serializer[None]):
    id = s.UUIDField()
    commitment = s.CharField(help_text="The SHA-256 of the secret seed.")
    seats = GameSeatSerializer(many=True)
    side_names = s.ListField(child=s.CharField())
    scores = GameScoreSerializer(many=True)
    winner = s.JSONField(allow_null=True, help_text='A side\'s index, "draw" or null.')
    places = s.ListField(
        child=s.IntegerField(), allow_null=True, help_text="After an award or a concession."
    )
    end_reason = s.CharField(allow_null=True)


class OwnGameSerializer(s.Serializer[Game]):
    id = s.UUIDField()
    kind = s.ChoiceField(Game.Kind.values)
    status = s.ChoiceField(Game.Status.values)
    hand_number = s.IntegerField()
    players = s.SerializerMethodField(help_text="Names, by seat. Blank for an open one.")
    created_at = Moment()

    def get_players(self, game: Game) -> list[str]:
        return [seat.name for seat in sorted(game.seats.all(), key=lambda seat: seat.index)]


class RecordedMoveSerializer(s.Serializer[None]):
    seq = s.IntegerField()
    at = s.DateTimeField()
    seat = s.IntegerField()
    hand = s.IntegerField()
    redeals = s.IntegerField()
    action = s.DictField()
    bot = s.CharField(allow_null=True)
    budget = s.IntegerField(
        allow_null=True, help_text="The expert's allowance of play-outs; 0 if it did not search."
    )
    stand_in = s.BooleanField(help_text="A bot made this move for a person.")
    claimed = s.BooleanField(help_text="The server played it, after a claim of the rest.")


class RecordedEventSerializer(s.Serializer[None]):
    seq = s.IntegerField()
    at = s.DateTimeField()
    type = s.CharField()
    seat = s.IntegerField(allow_null=True)
    name = s.CharField(required=False, help_text="Who got the seat.")
    was = s.CharField(required=False, allow_blank=True, help_text="Who was replaced.")
    side = s.IntegerField(required=False, help_text="The side that conceded.")
    seconds = s.IntegerField(required=False, help_text="The time added.")
    places = s.ListField(child=s.IntegerField(), required=False)
    reason = s.CharField(required=False, allow_blank=True)


class RecordedHandSerializer(s.Serializer[None]):
    dealer = s.IntegerField()
    dealt = s.ListField(child=card_list())
    cards = s.ListField(child=card_list())
    plays = SeatCardSerializer(many=True)


class GameRecordSerializer(OutcomeSerializer):
    rules = s.DictField()
    engine_version = s.IntegerField()
    seed = s.CharField(allow_null=True, help_text="Null while other tables play the same deals.")
    nonces = s.ListField(child=s.CharField(allow_blank=True), help_text="By seat; blank for none.")
    first_dealer = s.IntegerField(allow_null=True, help_text="Null where the seed chose.")
    moves = RecordedMoveSerializer(many=True)
    events = RecordedEventSerializer(many=True)
    sheet = s.DictField()
    hands = RecordedHandSerializer(many=True)
