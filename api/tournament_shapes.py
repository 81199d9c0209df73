"""What the tournament routes take and answer."""

from typing import Any

from rest_framework import serializers as s

from api.inputs import Body, Many, Moment, Number
from tournaments.events.admission import MAX_PRIZES
from tournaments.events.models import Tournament
from tournaments.events.plans import MAX_ROUND, MAX_STAGES, StageSpec
from tournaments.formats import FORMATS, MAX_ENTRIES, TIEBREAKS
from tournaments.formats.model import CutTie
from tournaments.formats.plans import MAX_GAMES
from tournaments.matches.claims import MAX_SCORE
from tournaments.matches.rulings import MAX_POINTS
from tournaments.players.models import NAME_LENGTH

MOST_SIDES = 4


def points_field(**options: Any) -> Number:
    return Number(min_value=-MAX_POINTS, max_value=MAX_POINTS, **options)


class PointsSerializer(Body):
    """Only those that were set. The rest are as the format has them."""

    left_out = ("win", "draw", "loss", "bye", "by_place")

    win = points_field(required=False)
    draw = points_field(required=False)
    loss = points_field(required=False)
    bye = points_field(required=False)
    by_place = Many(child=points_field(), most=MOST_SIDES, required=False)


class RoundRulesSerializer(Body):
    """Rules for a run of rounds. Negative numbers count from the end, so -1 is the final."""

    first = s.IntegerField(min_value=-MAX_ROUND, max_value=MAX_ROUND)
    last = s.IntegerField(min_value=-MAX_ROUND, max_value=MAX_ROUND)
    rules = s.DictField()

    def validate(self, attrs: Any) -> Any:
        if not (attrs["first"] and attrs["last"]):
            raise s.ValidationError("Rounds count from 1, or back from -1.")
        return attrs


class StageSerializer(Body):
    number = s.IntegerField(read_only=True)
    format = s.CharField(max_length=40, help_text=f"One of {', '.join(FORMATS)}.")
    options = s.DictField(required=False, help_text="`formats/` lists each format's options.")
    best_of = s.IntegerField(required=False, min_value=1, max_value=MAX_GAMES)
    play_all_games = s.BooleanField(required=False)
    tiebreaks = Many(
        child=s.CharField(max_length=40),
        most=len(TIEBREAKS),
        required=False,
        help_text="In order. Empty means the format's own.",
    )
    points = PointsSerializer(required=False)
    margin_cap = s.IntegerField(required=False, allow_null=True, min_value=1, max_value=MAX_SCORE)
    advance = s.IntegerField(required=False, allow_null=True, min_value=1, max_value=MAX_ENTRIES)
    cut_tie = s.ChoiceField([each.value for each in CutTie], required=False)
    rules = s.DictField(required=False, help_text="Differences from the tournament's rules.")
    round_rules = Many(child=RoundRulesSerializer(), most=20, required=False)
    started_at = Moment(read_only=True, allow_null=True)
    closes_at = Moment(read_only=True, allow_null=True, help_text="When open play ends.")
    closed = s.BooleanField(read_only=True)

    def validate(self, attrs: Any) -> StageSpec:
        return StageSpec(**attrs)


class Stages(Many):
    def __init__(self, **options: Any) -> None:
        super().__init__(child=StageSerializer(), most=MAX_STAGES, **options)

    def to_representation(self, data: Any) -> Any:
        return super().to_representation(data.all())


class TournamentSerializer(Body):
    club = s.SlugField(source="club.slug", max_length=50)
    slug = s.SlugField(max_length=50)
    name = s.CharField(max_length=NAME_LENGTH)
    description = s.CharField(required=False, allow_blank=True, max_length=10_000)
    status = s.ChoiceField(
        Tournament.Status.values, required=False, help_text="Can be set to draft or open."
    )
    visibility = s.ChoiceField(Tournament.Visibility.values, required=False)
    venue = s.ChoiceField(Tournament.Venue.values, required=False)
    time_zone = s.CharField(required=False, max_length=64)
    starts_at = Moment(required=False, allow_null=True)
    rules = s.DictField(required=False, help_text="A preset and overrides; answered in full.")
    auto_advance = s.BooleanField(required=False)
    approve_cuts = s.BooleanField(required=False)
    seeding = s.ChoiceField(
        Tournament.Seeding.values, required=False, help_text="How the start orders the field."
    )
    takes_registration = s.BooleanField(required=False)
    max_entries = s.IntegerField(required=False, allow_null=True)
    check_in_minutes = s.IntegerField(required=False, allow_null=True)
    auto_start = s.BooleanField(required=False)
    min_entries = s.IntegerField(required=False, allow_null=True)
    fill_to = s.IntegerField(required=False, allow_null=True)
    fill_level = s.CharField(required=False, max_length=20)
    entry_fee = s.CharField(required=False, allow_blank=True)
    prizes = Many(child=s.CharField(), most=MAX_PRIZES, required=False, help_text="By place.")
    cancel_reason = s.CharField(read_only=True)
    stages = Stages()
    team_size = s.IntegerField(read_only=True)
    revision = s.IntegerField(read_only=True, help_text="Grows with every change.")
    created_at = Moment(read_only=True)


class TournamentChangesSerializer(TournamentSerializer):
    """DRF's `partial` would not do: it makes a stage's `format` optional too."""

    club = s.SlugField(source="club.slug", read_only=True)
    slug = s.SlugField(max_length=50, required=False)
    name = s.CharField(max_length=NAME_LENGTH, required=False)
    stages = Stages(required=False)


class TournamentFilters(s.Serializer[Any]):
    club = s.SlugField(source="club__slug", required=False)
    status = s.ChoiceField(Tournament.Status.values, required=False)
