"""How often one player, or one address, may do a thing. Every process counts alike."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import TooOften
from tournaments.community.sharing import network_of
from tournaments.players.models import Player

# A whole venue is one address, so this is enough for any hall.
GUESTS_AN_HOUR = 600


def one_at_a_time(player: Player) -> None:
    """Holds the player's other writes until this transaction ends, so that counts are true."""
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).exists()


def require_pace(
    earlier: QuerySet[Any], *, most: int, within: timedelta, refusal: str, dated_by: str = "at"
) -> None:
    """`earlier` is the player's own rows."""
    recent = earlier.filter(**{f"{dated_by}__gt": timezone.now() - within})
    if settings.RATE_LIMITS and recent.count() >= most:
        raise TooOften(refusal)


def count_guest(address: str) -> None:
    """Before a player is made for a visitor with no account."""
    if not settings.RATE_LIMITS:
        return
    key = f"guests:{network_of(address)}"
    try:
        so_far = 1 if cache.add(key, 1, 60 * 60) else cache.incr(key)
    except ValueError:  # The hour ended between those two calls.
        return
    if so_far > GUESTS_AN_HOUR:
        raise TooOften(
            _("Too many guests have come from your network this hour. Sign in, or try later.")
        )
