"""What the entry routes take and answer."""

from collections.abc import Iterable
from typing import Any

from django.db.models import prefetch_related_objects
from rest_framework import serializers as s

from api.inputs import Body, Id, Many
from tournaments.events.entries import Team, with_players
from tournaments.events.models import ENTRY_NAME_LENGTH, Entry, Tournament
from tournaments.events.people import Who
from tournaments.players.clubs import organizes
from tournaments.players.models import NAME_LENGTH, Membership, Player, Visitor
from tournaments.players.roles import Power

MOST_PLAYERS = 6
MAX_SEED = 1_000_000


class WhoSerializer(Body):
    """An account by `username`, a club member by `id`, a `bot` by level, or a `name`."""

    username = s.CharField(required=False, max_length=150)
    id = Id(required=False)
    bot = s.CharField(required=False, max_length=20)
    name = s.CharField(required=False, max_length=NAME_LENGTH)
    email = s.EmailField(required=False, allow_blank=True, max_length=254)
    phone = s.CharField(required=False, allow_blank=True, max_length=40)

    def validate(self, attrs: Any) -> Who:
        shapes = ({"username"}, {"id"}, {"bot", "name"}, {"name", "email", "phone"})
        named = attrs.keys() - {"email", "phone"}
        if not named or not any(attrs.keys() <= shape for shape in shapes):
            raise s.ValidationError(
                'A player is {"username": ...}, {"id": ...}, {"bot": ...} or {"name": ...}. '
                "Only a name takes an email or a phone."
            )
        return Who(**attrs)


class NewEntrySerializer(Body):
    name = s.CharField(
        required=False,
        allow_blank=True,
        max_length=NAME_LENGTH,
        help_text="Without one, it is called by its players' names.",
    )
    seed = s.IntegerField(required=False, allow_null=True, min_value=1, max_value=MAX_SEED)
    players = Many(child=WhoSerializer(), most=MOST_PLAYERS)

    def validate(self, attrs: Any) -> Team:
        return Team(**attrs)


class EntryChangesSerializer(Body):
    name = s.CharField(allow_blank=True, max_length=ENTRY_NAME_LENGTH)


class EntryFilters(s.Serializer[Any]):
    status = s.ChoiceField(Entry.Status.values, required=False)


class PlayerSerializer(s.Serializer[Any]):
    """`username`, `email` and `phone` are given only to the club's organizers."""

    id = s.IntegerField()
    name = s.CharField()
    bot = s.CharField(allow_null=True)
    username = s.CharField(required=False, help_text="Left out for a player with no account.")
    email = s.CharField(required=False)
    phone = s.CharField(required=False)


class EntrySerializer(s.Serializer[Any]):
    id = s.IntegerField()
    tournament = s.SlugField()
    name = s.CharField()
    seed = s.IntegerField(allow_null=True)
    status = s.ChoiceField(Entry.Status.values)
    annulled = s.BooleanField()
    resting = s.BooleanField()
    checked_in = s.BooleanField()
    paid = s.BooleanField(required=False, help_text="Given only to the club's organizers.")
    players = PlayerSerializer(many=True)


def players_seen_by(
    visitor: Visitor, club_id: int, players: Iterable[Player]
) -> dict[int, dict[str, Any]]:
    """Each player by id, with the club's contact details if the visitor may see them."""
    players = list(players)
    seen: dict[int, dict[str, Any]] = {
        player.pk: {"id": player.pk, "name": player.name, "bot": player.bot_level or None}
        for player in players
    }
    if organizes(visitor, club_id, Power.SEE_CONTACTS):
        for player in players:
            seen[player.pk] |= {"username": player.username} if player.username else {}
        for member in Membership.objects.filter(club=club_id, player__in=seen):
            seen[member.player_id] |= {"email": member.email, "phone": member.phone}
    return seen


def entries_seen_by(
    visitor: Visitor, tournament: Tournament, entries: list[Entry]
) -> list[dict[str, Any]]:
    prefetch_related_objects(entries, with_players())
    staff = organizes(visitor, tournament.club_id)
    everyone = (player for entry in entries for player in entry.players)
    players = players_seen_by(visitor, tournament.club_id, everyone)
    return [
        {name: getattr(entry, name) for name in ("name", "seed", "status", "annulled", "resting")}
        | {
            "id": entry.pk,
            "checked_in": entry.checked_in_at is not None,
            **({"paid": entry.paid} if staff else {}),
            "tournament": tournament.slug,
            "players": [players[player.pk] for player in entry.players],
        }
        for entry in entries
    ]
