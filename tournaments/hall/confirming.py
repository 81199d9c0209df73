"""Reports that confirm themselves when nobody disputes them in time."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from gameplay.games import downtime
from tournaments.events.changes import lock_tournament
from tournaments.events.models import Tournament
from tournaments.matches.models import Match, Result
from tournaments.matches.models.tables import CONFIRM_MINUTES
from tournaments.matches.results import confirm
from tournaments.matches.settling import settle


def deadlines(**filters: object) -> list[tuple[int, int, datetime]]:
    """The id, the tournament and the deadline of each report that will confirm itself."""
    reports = Result.objects.filter(
        status=Result.Status.REPORTED,
        match__status=Match.Status.REPORTED,
        match__tournament__status=Tournament.Status.RUNNING,
        **filters,
    ).values_list(
        "pk",
        "match__tournament",
        "entered_at",
        "match__tournament__room",
        "match__tournament__room__confirm_minutes",
    )
    waiting = [
        (pk, tournament_id, entered_at, timedelta(minutes=minutes or CONFIRM_MINUTES))
        for pk, tournament_id, entered_at, room, minutes in reports.order_by()
        if minutes or not room
    ]
    if not waiting:
        return []
    # Nobody could dispute while the site was down, as when the desk's laptop slept.
    spans = downtime.outages(min(at for _pk, _event, at, _wait in waiting), timezone.now())
    return [
        (pk, tournament_id, at + wait + timedelta(seconds=downtime.seconds_after(at, spans)))
        for pk, tournament_id, at, wait in waiting
    ]


def confirms_at(match: Match) -> datetime | None:
    return next((deadline for _pk, _event, deadline in deadlines(match=match)), None)


def tournaments_overdue() -> set[int]:
    now = timezone.now()
    return {tournament_id for _pk, tournament_id, deadline in deadlines() if deadline <= now}


@transaction.atomic
def confirm_overdue(tournament_id: int) -> None:
    tournament, now = lock_tournament(tournament_id), timezone.now()
    due = [pk for pk, _event, at in deadlines(match__tournament=tournament) if at <= now]
    for report in Result.objects.filter(pk__in=due).select_related("match"):
        confirm(tournament, report, None)
    if due:
        settle(tournament)
