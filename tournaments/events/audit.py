"""A club's whole log: its own lines and those of its tournaments, newest first."""

from typing import Any

from django.db.models import CharField, F, Q, QuerySet, Value

from tournaments.events.models import HistoryLine
from tournaments.players.models import Club, ClubLine


def audit_lines(club: Club | None, search: str = "") -> QuerySet[Any]:
    """Rows of `at`, `summary`, `actor_id`, `actor_name`, `event` (a name) and `event_slug`.

    Each word of `search` must be in the summary, or in the name of the actor or the event. With
    no club, the lines are the site's own.
    """
    own = ClubLine.objects.filter(club=club).annotate(
        event=Value(None, CharField()), event_slug=Value(None, CharField())
    )
    events = HistoryLine.objects.filter(tournament__club=club).annotate(
        event=F("tournament__name"), event_slug=F("tournament__slug")
    )
    return _found(own, search).union(_found(events, search), all=True).order_by("-at", "-id")


def _found(lines: QuerySet[Any], search: str) -> QuerySet[Any]:
    for word in search.split():
        lines = lines.filter(
            Q(summary__icontains=word) | Q(actor__name__icontains=word) | Q(event__icontains=word)
        )
    named = lines.order_by().annotate(actor_name=F("actor__name"))
    return named.values("id", "at", "summary", "actor_id", "actor_name", "event", "event_slug")
