"""What the routes for players and ratings answer."""

from typing import Any

from rest_framework import serializers as s

from api.inputs import Moment
from tournaments.ratings.models import Performance


def _rate(name: str) -> s.FloatField:
    return s.FloatField(source=f"figures.{name}", allow_null=True)


def _total(name: str) -> s.IntegerField:
    return s.IntegerField(source=f"figures.{name}")


class InClubSerializer(s.Serializer[Any]):
    club = s.SlugField(required=False, max_length=50, help_text="Only this club's events.")


class SkillSerializer(s.Serializer[Any]):
    rating = s.IntegerField(source="points", help_text="1500 + 40 × (mu − 25).")
    mu = s.FloatField()
    sigma = s.FloatField()


class OwnRatingSerializer(SkillSerializer):
    club = s.SlugField(source="club.slug")
    provisional = s.BooleanField()


class RatingStepSerializer(SkillSerializer):
    change = s.IntegerField()
    at = Moment(help_text="When the result was first confirmed.")
    club = s.SlugField(source="club.slug")
    tournament = s.SlugField(source="tournament.slug")
    match = s.IntegerField(source="result.match_id")


class ClubRatingSerializer(s.Serializer[Any]):
    rank = s.IntegerField()
    player = s.IntegerField(source="rating.player_id")
    name = s.CharField(source="rating.player.name")
    rating = s.IntegerField(source="rating.points")
    mu = s.FloatField(source="rating.mu")
    sigma = s.FloatField(source="rating.sigma")
    provisional = s.BooleanField(source="rating.provisional")


class EnteredEventSerializer(s.Serializer[Any]):
    slug = s.SlugField(source="tournament.slug")
    name = s.CharField(source="tournament.name")
    status = s.CharField(source="tournament.status")
    rank = s.IntegerField(allow_null=True, help_text="Once it has finished.")


class PlayerRecordSerializer(s.Serializer[Any]):
    id = s.IntegerField(source="player.pk")
    name = s.CharField(source="player.name")
    ratings = OwnRatingSerializer(many=True)
    events = EnteredEventSerializer(many=True, help_text="The latest 20.")


class FrequentPartnerSerializer(s.Serializer[Any]):
    player = s.IntegerField(source="player_id")
    name = s.CharField()
    played = s.IntegerField()
    wins = s.IntegerField()


class FiguresSerializer(s.Serializer[Any]):
    played = _total("played")
    wins = _total("wins")
    draws = _total("draws")
    losses = _total("losses")
    win_rate = _rate("win_rate")
    hands = _total("hands")
    contracts = _total("contracts")
    contracts_made = _total("contracts_made")
    contract_rate = _rate("contract_rate")
    nils = _total("nils")
    nils_made = _total("nils_made")
    nil_rate = _rate("nil_rate")
    bags = _total("bags")
    bags_a_hand = _rate("bags_a_hand")
    partners = FrequentPartnerSerializer(many=True, help_text="The 10 most frequent.")


class PlayedMatchSerializer(s.Serializer[Any]):
    match = s.IntegerField(source="performance.result.match_id")
    tournament = s.SlugField(source="performance.tournament.slug")
    at = Moment(source="performance.at")
    kind = s.ChoiceField(Performance.Kind.values, source="performance.kind")
    verdict = s.ChoiceField(Performance.Verdict.values, source="performance.verdict")
    place = s.IntegerField(source="performance.place")
    by_forfeit = s.BooleanField()
    partners = s.ListField(child=s.CharField())
    opponents = s.ListField(child=s.CharField())
    scores = s.ListField(child=s.IntegerField(), help_text="The player's own side first.")
    rating = s.IntegerField(source="performance.points", allow_null=True)
    change = s.IntegerField(source="performance.change", allow_null=True)
