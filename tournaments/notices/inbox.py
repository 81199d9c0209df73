"""A player's notices in the site."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from tournaments.notices.models import Notice
from tournaments.players.models import Player


def inbox_of(player: Player) -> QuerySet[Notice]:
    return player.notices.filter(shown=True).select_related("club")


def unread_of(player: Player) -> QuerySet[Notice]:
    return inbox_of(player).filter(read_at=None)


def mark_read(*, player: Player, ids: Iterable[int] | None = None) -> None:
    """With no `ids`, all of them."""
    unread = unread_of(player)
    (unread if ids is None else unread.filter(pk__in=ids)).update(read_at=timezone.now())
