"""Who is away from an open game: not yet sat, or played for by a bot.

`since` is moved on by pauses and downtime, so `now - since` is the time that counts against them.
Paused games are left out. Each function makes at most three queries, and folds no log.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import groupby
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


class AbsentSide(NamedTuple):
    game_id: UUID
    side: int
    since: datetime
    has_sat: bool
    """One of its people was at the table earlier."""


def absent_seats(games: QuerySet[Game] | None = None) -> list[AbsentSeat]:
    """Each absent person, in these games or in all."""
    return [seat for side in _sides(games) for seat in side if seat]


def absent_sides(games: QuerySet[Game] | None = None) -> list[AbsentSide]:
    """Each side whose people are all absent, since the last of them left."""
    sides = (list(filter(None, side)) for side in _sides(games) if all(side))
    return [
        AbsentSide(
            game_id=seats[0].game_id,
            side=seats[0].side,
            since=max(seat.since for seat in seats),
            has_sat=any(seat.has_sat for seat in seats),
        )
        for seats in sides
    ]


def _sides(games: QuerySet[Game] | None) -> Iterator[list[AbsentSeat | None]]:
    """The people of each side at a table that someone is away from, with None for the present."""
    running = (Game.objects.all() if games is None else games).filter(
        status__in=Game.OPEN, paused=False, seats__absent_since__isnull=False
    )
    people = Seat.objects.filter(game__in=running.values("pk"), player__isnull=False, bot_level="")
    columns = ("game_id", "side", "index", "player_id", "absent_since", "has_sat", "has_stand_in")
    rows = list(people.order_by("game", "side").values_list(*columns, "game__downtime_counted_to"))
    if not rows:
        return
    spans = downtime.outages(min(row[-1] for row in rows), timezone.now())

    def credited(seat: AbsentSeat, counted_to: datetime) -> AbsentSeat:
        lost = downtime.seconds_after(max(seat.since, counted_to), spans)
        return seat._replace(since=seat.since + timedelta(seconds=lost))

    for _, side in groupby(rows, key=lambda row: row[:2]):
        yield [credited(AbsentSeat._make(row[:-1]), row[-1]) if row[4] else None for row in side]
