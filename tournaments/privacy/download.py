"""Everything that the site holds about one player, ready for JSON."""

from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from gameplay.games.models import Game
from tournaments.circuit.models import Challenge, Climber
from tournaments.events.references import rows_about
from tournaments.players.models import Player

# These would open an account or a team, or tell how cards lie.
_SECRETS = {"password", "token", "token_key", "digest", "invitation", "nonce"}

# These rows are somebody else's words or business, so they show only that they exist, and when.
_OF_OTHERS = {
    "community.Message.removed_by",
    "community.Mute.muted",
    "community.Report.closed_by",
    "community.Report.player",
    "players.Sanction.issued_by",
    "players.Sanction.lifted_by",
}
_NAMED = ("club", "tournament", "entry", "league", "team", "ladder")


def personal_data(player: Player) -> dict[str, Any]:
    """`records` has a list of rows under each foreign key to the player, and their challenges."""
    records = {}
    for key, rows in rows_about(player):
        if key == "games.LogEntry.actor":
            # Until a game is over, its log tells of cards passed and discarded.
            rows = rows.exclude(game__status__in=Game.OPEN)
        columns = _columns(rows.model, in_full=key not in _OF_OTHERS)
        if key == "notices.Mail.player":
            # It can be the link that sets a new password.
            columns.remove("path")
        if found := list(rows.order_by("pk").values(*columns)):
            records[key] = found
    climbers = Climber.objects.of(player)
    challenges = Challenge.objects.filter(Q(challenger__in=climbers) | Q(defender__in=climbers))
    if found := list(challenges.order_by("pk").values(*_columns(Challenge, in_full=True))):
        records["circuit.Challenge"] = found
    own = Player.objects.values(*_columns(Player, in_full=True)).get(pk=player.pk)
    return {"made_at": timezone.now(), "player": own, "records": records}


def _columns(model: type[models.Model], *, in_full: bool) -> list[str]:
    fields = [
        field
        for field in model._meta.fields
        if field.name not in _SECRETS and not isinstance(field, models.BinaryField)
    ]
    if not in_full:
        return [f.name for f in fields if f.primary_key or isinstance(f, models.DateTimeField)]
    names = [
        f"{field.name}__name" for field in fields if field.name in _NAMED and field.is_relation
    ]
    return [field.name for field in fields] + names
