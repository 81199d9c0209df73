"""The rows that refer to a player, read from the models so that a new one cannot be forgotten."""

from collections.abc import Iterator
from typing import Any

from django.db.models import ManyToOneRel, Q, QuerySet

from tournaments.events.changes import lock_tournament
from tournaments.events.models import Tournament
from tournaments.players.models import Player


def rows_about(player: Player) -> Iterator[tuple[str, QuerySet[Any]]]:
    """For each foreign key to a player, its name (`events.Place.player`) and this player's rows."""
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            model, name = relation.field.model, relation.field.name
            yield f"{model._meta.label}.{name}", model._base_manager.filter(**{name: player})


def tournaments_of(player: Player) -> QuerySet[Tournament]:
    return Tournament.objects.filter(
        Q(pk__in=player.places.values("tournament"))
        | Q(pk__in=player.waiting.values("tournament"))
        | Q(pk__in=player.appearances.values("side__match__tournament"))
        | Q(pk__in=player.substitutions.values("match__tournament"))
        | Q(pk__in=player.handovers.values("side__match__tournament"))
    )


def lock_all(tournaments: QuerySet[Tournament]) -> list[Tournament]:
    return [lock_tournament(pk) for pk in sorted(tournaments.values_list("pk", flat=True))]
