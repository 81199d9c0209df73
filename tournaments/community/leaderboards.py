"""A club's best players by wins and titles. `tournaments.ratings.boards` has the board of ratings.

They count the same performances as each player's own record. A match belongs to the month in which
its result was first confirmed, so that a correction does not move it.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.community.calendar import events_of
from tournaments.events.models import Tournament
from tournaments.matches.models import SideEntry
from tournaments.players.models import Club, Visitor
from tournaments.ratings.models import Performance
from tournaments.standings.models import Standings

ROWS_SHOWN = 10
# One lucky match should not top the board of win rates.
MATCHES_FOR_A_RATE = 3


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

    @property
    def player_id(self) -> int:
        return self.record.player_id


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
    played = Performance.objects.filter(tournament__in=events)
    played = played.exclude(kind=Performance.Kind.UNPLAYED)
    titles = _titles(events, played, since)
    if since:
        played = played.filter(at__gte=since)
    tallies = played.values("player_id", "player__name").annotate(
        played=Count("pk"), wins=Count("pk", filter=Q(verdict=Performance.Verdict.WON))
    )
    return [
        Record(pk, name, matches, wins, titles[pk])
        for pk, name, matches, wins in tallies.values_list(
            "player_id", "player__name", "played", "wins"
        )
    ]


def _titles(
    events: QuerySet[Tournament], played: QuerySet[Performance], since: datetime | None
) -> Counter[int]:
    """A title goes to everyone who played for the champion, and to the month of its last match."""
    finished = events.filter(status=Tournament.Status.FINISHED, one_match=False)
    if since:
        lately = Performance.objects.filter(tournament=OuterRef("pk"), at__gte=since)
        finished = finished.filter(Exists(lately))
    overall = Standings.objects.filter(tournament__in=finished, stage=Standings.OVERALL)
    champions = [entry["id"] for entry in overall.values_list("champion", flat=True) if entry]
    own_side = SideEntry.objects.filter(
        side__match=OuterRef("result__match"), side__index=OuterRef("side")
    )
    # Where partners rotate, the champion's partners were playing for themselves.
    for_themselves = own_side.filter(entry__places__player=OuterRef("player"))
    winners = played.filter(
        Exists(own_side.filter(entry__in=champions)),
        ~Exists(for_themselves.exclude(entry__in=champions)),
        tournament__in=finished,
    )
    pairs = winners.values_list("player_id", "tournament").distinct()
    return Counter(player for player, _event in pairs)
