"""Which tournaments count in which series."""

from datetime import date, datetime, time, timedelta

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from tournaments.circuit.models import Series
from tournaments.circuit.series.periods import Period
from tournaments.events.models import Stage, Tournament

_LEFT_OUT = (
    Q(status__in=(Tournament.Status.DRAFT, Tournament.Status.CANCELLED))
    | Q(visibility=Tournament.Visibility.PRIVATE)
    | Q(one_match=True)
)


def events_in(series: Series, period: Period) -> QuerySet[Tournament]:
    """Oldest first, by `held_at`: its start time, or with none the time that it was started."""
    chosen = Q(pk__in=series.tournaments.values("pk"))
    if series.counts_all:
        chosen |= Q(visibility=Tournament.Visibility.PUBLIC)
    started = Stage.objects.filter(tournament=OuterRef("pk"), number=1).values("started_at")
    events = (
        Tournament.objects.filter(chosen, club=series.club_id)
        .exclude(_LEFT_OUT)
        .annotate(held_at=Coalesce("starts_at", Subquery(started)))
        .filter(held_at__gte=_midnight(series, period.first_day))
    )
    if period.last_day:
        events = events.filter(held_at__lt=_midnight(series, period.last_day + timedelta(days=1)))
    return events.order_by("held_at", "id")


def series_counting(tournament: Tournament) -> list[tuple[Series, date]]:
    """Each with the day on which it counts the tournament."""
    chosen = Q(pk__in=tournament.series.values("pk"))
    if tournament.visibility == Tournament.Visibility.PUBLIC:
        chosen |= Q(counts_all=True)
    found = list(Series.objects.filter(chosen, club=tournament.club_id))
    if not found or Tournament.objects.filter(_LEFT_OUT, pk=tournament.pk).exists():
        return []
    started = tournament.stages.values_list("started_at", flat=True)
    held_at = tournament.starts_at or started.first() or timezone.now()
    days = [(series, held_at.astimezone(series.zone).date()) for series in found]
    return [(s, day) for s, day in days if s.first_day <= day <= (s.last_day or day)]


def _midnight(series: Series, day: date) -> datetime:
    return datetime.combine(day, time(), series.zone)
