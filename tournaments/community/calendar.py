"""A club's events, by when they are."""

from dataclasses import dataclass

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from tournaments.events.lone_players import lone_count
from tournaments.events.models import Entry, Tournament
from tournaments.matches.dated import OVERDUE
from tournaments.matches.models import Match
from tournaments.players.models import Club, Visitor
from tournaments.standings.models import Standings

Status = Tournament.Status
NOT_OVER = (Status.OPEN, Status.RUNNING)
EVENTS_SHOWN, PAST_SHOWN = 30, 5


@dataclass(frozen=True)
class Calendar:
    """Events are as `with_sizes` gives them. A league's running division has a `next_fixture`."""

    running: list[Tournament]
    coming: list[Tournament]
    past: list[Tournament]

    def __bool__(self) -> bool:
        return bool(self.running or self.coming or self.past)


def events_of(club: Club, visitor: Visitor) -> QuerySet[Tournament]:
    return Tournament.objects.listed_for(visitor).filter(club=club)


def with_sizes(events: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Each gets an `entry_count`, a `lone_count` and a `champion`: an entry's JSON or None."""
    overall = Standings.objects.filter(tournament=OuterRef("pk"), stage=Standings.OVERALL)
    return events.annotate(
        entry_count=Count("entries", filter=Q(entries__status=Entry.Status.ACTIVE)),
        lone_count=lone_count(),
        champion=Subquery(overall.values("champion")[:1]),
    )


def calendar_of(club: Club, visitor: Visitor) -> Calendar:
    events = with_sizes(events_of(club, visitor).filter(one_match=False))
    soonest = events.order_by(F("starts_at").asc(nulls_last=True), "id")
    latest = events.order_by(Coalesce("starts_at", "created_at").desc(), "-id")
    running = soonest.filter(status=Status.RUNNING).annotate(next_fixture=_next_fixture())
    return Calendar(
        running=list(running[:EVENTS_SHOWN]),
        coming=list(soonest.filter(status=Status.OPEN)[:EVENTS_SHOWN]),
        past=list(latest.filter(status=Status.FINISHED)[:PAST_SHOWN]),
    )


def _next_fixture() -> Subquery:
    """The time of a division's next fixture, which may be one that is being played."""
    coming = Match.objects.filter(
        tournament=OuterRef("pk"),
        tournament__division__isnull=False,
        status__in=(Match.Status.WAITING, Match.Status.READY, Match.Status.PLAYING),
        starts_at__gt=timezone.now() - OVERDUE,
    )
    return Subquery(coming.order_by("starts_at").values("starts_at")[:1])
