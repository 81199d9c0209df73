"""A club's best players, from the confirmed results of the matches that each really played.

Forfeits and byes count for nobody. A match belongs to the month in which its first result was
entered, so that a correction does not move it.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import add, or_
from zoneinfo import ZoneInfo

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, TextChoices, When
from django.db.models.lookups import Exact
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.community.calendar import events_of
from tournaments.events.models import Place, Tournament
from tournaments.formats.model import OutcomeKind
from tournaments.matches.models import Appearance, Result
from tournaments.players.models import Club, Visitor
from tournaments.standings.models import Standings

ROWS_SHOWN = 10
# One lucky match should not top the board of win rates.
MATCHES_FOR_A_RATE = 3
_SIDES = range(4)


class Board(TextChoices):
    WINS = "wins", _("Match wins")
    RATE = "rate", _("Win rate")
    TITLES = "titles", _("Titles")


class Period(TextChoices):
    MONTH = "month", _("This month")
    ALL = "all", _("All time")


@dataclass(frozen=True, slots=True)
class Record:
    player_id: int
    name: str
    played: int
    wins: int
    titles: int

    @property
    def rate(self) -> float:
        return self.wins / self.played if self.played else 0.0


@dataclass(frozen=True, slots=True)
class Leader:
    rank: int
    record: Record


# The figure that each board ranks by. With none of it, a player is not on that board.
_FIGURES: dict[str, Callable[[Record], float]] = {
    Board.WINS: lambda record: record.wins,
    Board.RATE: lambda record: record.rate if record.played >= MATCHES_FOR_A_RATE else 0,
    Board.TITLES: lambda record: record.titles,
}


def leaderboard(
    club: Club, visitor: Visitor, *, board: str, period: str, rows: int = ROWS_SHOWN
) -> list[Leader]:
    """Equal figures share a rank."""
    figure = _FIGURES[board]
    since = _start_of_month(club) if period == Period.MONTH else None
    records = sorted(
        filter(figure, _records(events_of(club, visitor), since)),
        key=lambda each: (-figure(each), -each.wins, each.played, each.name, each.player_id),
    )[:rows]
    figures = [figure(record) for record in records]
    return [Leader(figures.index(figure(record)) + 1, record) for record in records]


def _start_of_month(club: Club) -> datetime:
    now = timezone.now().astimezone(ZoneInfo(club.time_zone))
    return now.replace(day=1, hour=0, minute=0, second=0, microsecond=0)


def _records(events: QuerySet[Tournament], since: datetime | None) -> list[Record]:
    # One filter, so that the annotations below read the same joined result.
    played = Appearance.objects.filter(
        player__bot_level="",
        side__match__tournament__in=events,
        side__match__results__status=Result.Status.CONFIRMED,
        side__match__results__outcome=OutcomeKind.PLAYED,
    )
    titles = _titles(events, played, since)
    if since:
        played = played.filter(Exists(_entered(since).filter(match=OuterRef("side__match"))))
    first = [Q(**{f"side__match__results__places__{side}": 1}) for side in _SIDES]
    came_first = reduce(or_, (Q(side__index=side) & first[side] for side in _SIDES))
    firsts = reduce(add, (Case(When(each, then=1), default=0) for each in first))
    tallies = played.values("player_id", "player__name").annotate(
        played=Count("pk"), wins=Count("pk", filter=came_first & Q(Exact(firsts, 1)))
    )
    return [
        Record(pk, name, matches, wins, titles[pk])
        for pk, name, matches, wins in tallies.order_by().values_list(
            "player_id", "player__name", "played", "wins"
        )
    ]


def _entered(since: datetime) -> QuerySet[Result]:
    return Result.objects.filter(version=1, entered_at__gte=since)


def _titles(
    events: QuerySet[Tournament], played: QuerySet[Appearance], since: datetime | None
) -> Counter[int]:
    """A title goes to everyone who played for the champion, and to the month of its last match."""
    finished = events.filter(status=Tournament.Status.FINISHED)
    if since:
        finished = finished.filter(Exists(_entered(since).filter(match__tournament=OuterRef("pk"))))
    overall = Standings.objects.filter(tournament__in=finished, stage=Standings.OVERALL)
    champions = [entry["id"] for entry in overall.values_list("champion", flat=True) if entry]
    # Where partners rotate, the champion's partners were playing for themselves.
    for_themselves = Place.objects.filter(
        player=OuterRef("player"), entry__sides=OuterRef("side")
    ).exclude(entry__in=champions)
    winners = played.filter(~Exists(for_themselves), side__entries__in=champions)
    pairs = winners.order_by().values_list("player_id", "side__match__tournament").distinct()
    return Counter(player for player, _event in pairs)
