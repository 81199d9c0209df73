"""Who has a club's page open."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.utils import timezone

from tournaments.community.models import ChatRoom, Presence

# A process that dies says no goodbyes, so a presence that is not renewed lapses.
LAPSES_AFTER = timedelta(seconds=60)
PEOPLE_SHOWN = 200


def renew(visits: Iterable[tuple[int, int]]) -> None:
    """Each visit is a room's id and a player's."""
    now = timezone.now()
    Presence.objects.bulk_create(
        # Sorted, so that two processes lock the rows in one order.
        [Presence(room_id=room, player_id=player, seen_at=now) for room, player in sorted(visits)],
        update_conflicts=True,
        unique_fields=["room", "player"],
        update_fields=["seen_at"],
    )


def leave(room_id: int, player_id: int) -> None:
    Presence.objects.filter(room=room_id, player=player_id).delete()


def here_now(room: ChatRoom) -> list[tuple[int, str]]:
    here = room.presences.filter(seen_at__gte=timezone.now() - LAPSES_AFTER)
    in_order = here.order_by(Lower("player__name"), "player_id")
    return list(in_order.values_list("player_id", "player__name")[:PEOPLE_SHOWN])


def lapsed() -> QuerySet[Presence]:
    return Presence.objects.filter(seen_at__lt=timezone.now() - LAPSES_AFTER)
