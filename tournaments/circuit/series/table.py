"""A series' table, added up from the final standings of its tournaments."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Any

from django.core.cache import cache
from django.db.models import QuerySet

from tournaments.circuit.models import Series
from tournaments.circuit.series.events import events_in
from tournaments.circuit.series.periods import Period, Scoring
from tournaments.events.models import Entry, Place, Tournament
from tournaments.matches.models import Result, SideEntry
from tournaments.players.models import Player, Visitor
from tournaments.players.name_keys import sort_key
from tournaments.standings.models import Standings

CACHE_SECONDS = 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class Event:
    """`name` and `slug` are None for a visitor who may not find it."""

    name: str | None
    slug: str | None
    status: str
    held_at: datetime


@dataclass(frozen=True, slots=True)
class Finish:
    event: Event
    place: int
    points: int
    counted: bool


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    player: Player
    points: int
    # The best first.
    finishes: list[Finish]


@dataclass(frozen=True, slots=True)
class Table:
    period: Period
    events: list[Event]
    rows: list[Row]


def table_of(series: Series, period: Period, visitor: Visitor) -> Table:
    """Equal totals share a rank."""
    held: QuerySet[Any] = events_in(series, period)
    listed = Tournament.objects.listed_for(visitor).filter(pk__in=held.values("pk"))
    shown = set(listed.values_list("pk", flat=True))
    events = {
        pk: Event(name, slug, status, at) if pk in shown else Event(None, None, status, at)
        for pk, name, slug, status, at in held.values_list(
            "pk", "name", "slug", "status", "held_at"
        )
    }
    finals = Standings.objects.filter(
        tournament__in=held.values("pk"), stage=Standings.OVERALL, status=Tournament.Status.FINISHED
    )
    versions = sorted(finals.values_list("tournament", "version", "updated_at"))
    key = f"series-places:{sha256(repr(versions).encode()).hexdigest()}"
    places = cache.get_or_set(key, lambda: _places(finals), CACHE_SECONDS) or {}
    totals = []
    for player in Player.objects.filter(pk__in=places).only("name"):
        own = [(events[event], place) for event, place in places[player.pk] if event in events]
        finishes = _finishes(own, period.scoring)
        totals.append((sum(each.points for each in finishes if each.counted), player, finishes))
    totals.sort(key=lambda total: (-total[0], sort_key(total[1].name), total[1].pk))
    ranks: dict[int, int] = {}
    rows = [
        Row(ranks.setdefault(points, position), player, points, finishes)
        for position, (points, player, finishes) in enumerate(totals, start=1)
    ]
    return Table(period, list(events.values()), rows)


def _finishes(places: list[tuple[Event, int]], scoring: Scoring) -> list[Finish]:
    best_first = sorted(places, key=lambda each: (each[1], each[0].held_at))
    return [
        Finish(event, place, scoring.for_place(place), scoring.best is None or n < scoring.best)
        for n, (event, place) in enumerate(best_first)
    ]


def _places(finals: QuerySet[Standings]) -> dict[int, list[tuple[int, int]]]:
    """For each person, their (tournament, place)s. A bot keeps its place, and scores nothing."""
    ranks = {
        row["entry"]["id"]: row["rank"]
        for rows in finals.values_list("rows", flat=True).iterator(chunk_size=50)
        for row in rows
    }
    tournaments = finals.values("tournament")
    sides = SideEntry.objects.filter(
        side__match__tournament__in=tournaments,
        side__match__results__status=Result.Status.CONFIRMED,
    ).values_list("entry", "side__index", "side__match__results__forfeits")
    came = {entry for entry, side, forfeits in sides.order_by() if side not in forfeits}
    entered = Place.objects.filter(tournament__in=tournaments, player__bot_level="").exclude(
        entry__status=Entry.Status.DISQUALIFIED
    )
    places = defaultdict(list)
    for player, event, entry in entered.order_by().values_list("player", "tournament", "entry"):
        if entry in came and entry in ranks:
            places[player].append((event, ranks[entry]))
    return dict(places)
