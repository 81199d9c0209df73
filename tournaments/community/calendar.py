"""A club's events, by when they are."""

from dataclasses import dataclass

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from tournaments.events.lone_players import lone_count
from tournaments.events.models import Entry, Tournament
from tournaments.players.models import Club, Visitor
from tournaments.standings.models import Standings

Status = Tournament.Status
NOT_OVER = (Status.OPEN, Status.RUNNING)
EVENTS_SHOWN, PAST_SHOWN = 30, 5


@dataclass(frozen=True)
class Calendar:
    """Each event has an `entry_count`, a `lone_count` and a `champion`: an entry's JSON or None."""

    running: list[Tournament]
    coming: list[Tournament]
    past: list[Tournament]

    def __bool__(self) -> bool:
        return bool(self.running or self.coming or self.past)


def events_of(club: Club, visitor: Visitor) -> QuerySet[Tournament]:
    return Tournament.objects.listed_for(visitor).filter(club=club)


def calendar_of(club: Club, visitor: Visitor) -> Calendar:
    overall = Standings.objects.filter(tournament=OuterRef("pk"), stage=Standings.OVERALL)
    events = events_of(club, visitor).filter(one_match=False)
    events = events.annotate(
        entry_count=Count("entries", filter=Q(entries__status=Entry.Status.ACTIVE)),
        lone_count=lone_count(),
        champion=Subquery(overall.values("champion")[:1]),
    )
    soonest = events.order_by(F("starts_at").asc(nulls_last=True), "id")
    latest = events.order_by(Coalesce("starts_at", "created_at").desc(), "-id")
    return Calendar(
        running=list(soonest.filter(status=Status.RUNNING)[:EVENTS_SHOWN]),
        coming=list(soonest.filter(status=Status.OPEN)[:EVENTS_SHOWN]),
        past=list(latest.filter(status=Status.FINISHED)[:PAST_SHOWN]),
    )
