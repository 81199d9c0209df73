"""How often one player may do a thing. Counted in the database, so every process agrees."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from gameplay.refusals import Refusal
from tournaments.players.models import Player


class TooOften(Refusal):
    status = 429
    code = "throttled"


def one_at_a_time(player: Player) -> None:
    """Holds the player's other writes until this transaction ends, so that counts are true."""
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).exists()


def require_pace(earlier: QuerySet[Any], *, most: int, within: timedelta, refusal: str) -> None:
    """`earlier` is the player's own rows, which have an `at`."""
    if settings.RATE_LIMITS and earlier.filter(at__gt=timezone.now() - within).count() >= most:
        raise TooOften(refusal)
