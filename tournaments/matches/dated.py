"""A stage whose rounds have dates, as a league's do, is played in the order of its matches' times.

So a match that is put off holds up none that now come before it.
"""

from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from tournaments.events.models import Tournament
from tournaments.matches.models import Match
from tournaments.matches.state import StageState

# A match at real tables that still has no confirmed result this long after its time gives way.
OVERDUE = timedelta(hours=12)


def in_order_of_time(state: StageState, keys: list[str]) -> list[str]:
    """One that has begun keeps its turn, and one with no time is played as soon as it can be."""
    cutoff = timezone.now() - OVERDUE

    def turn(key: str) -> tuple[bool, bool, float]:
        stored = state.matches[key]
        begun = stored.called and state.fixtures[key].pinned is not None
        at = stored.starts_at
        overdue = not state.facts.plan.online and at is not None and at < cutoff
        return overdue, not begun, at.timestamp() if at else 0

    return sorted(keys, key=turn)


def holding_others_up() -> QuerySet[Match]:
    """Overdue matches that are still called, although a side has another that could be."""
    cutoff = timezone.now() - OVERDUE
    later = Match.objects.filter(
        round__stage=OuterRef("round__stage"),
        sides__members__entry=OuterRef("sides__members__entry"),
        status__in=Match.OPEN,
        starts_at__gte=cutoff,
    )
    overdue = Match.objects.filter(
        called=True, starts_at__lt=cutoff, tournament__venue=Tournament.Venue.IN_PERSON
    )
    return overdue.exclude(round__stage__round_times=[]).filter(Exists(later)).order_by()
