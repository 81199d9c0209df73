"""Who is away from an open game: not yet sat, or played for by a bot.

`since` is moved on by pauses and downtime, so `now - since` is the time that counts against them.
Paused games are left out. It takes at most three queries, and folds no log.
"""

from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from . import downtime
from .models import Game, Seat


class AbsentSeat(NamedTuple):
    game_id: UUID
    side: int
    seat: int
    player_id: int
    since: datetime
    has_sat: bool
    has_stand_in: bool


def absent_seats(games: QuerySet[Game] | None = None) -> list[AbsentSeat]:
    """Each absent person, in these games or in all."""
    running = (Game.objects.all() if games is None else games).filter(
        status__in=Game.OPEN, paused=False
    )
    people = Seat.objects.filter(
        game__in=running.values("pk"),
        player__isnull=False,
        bot_level="",
        absent_since__isnull=False,
    )
    columns = ("game_id", "side", "index", "player_id", "absent_since", "has_sat", "has_stand_in")
    rows = list(people.order_by("game", "side").values_list(*columns, "game__downtime_counted_to"))
    if not rows:
        return []
    spans = downtime.outages(min(row[-1] for row in rows), timezone.now())

    def credited(seat: AbsentSeat, counted_to: datetime) -> AbsentSeat:
        lost = downtime.seconds_after(max(seat.since, counted_to), spans)
        return seat._replace(since=seat.since + timedelta(seconds=lost))

    return [credited(AbsentSeat._make(row[:-1]), row[-1]) for row in rows]
