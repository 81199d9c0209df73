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
# A league's division lasts for months, and to win a low one is not to win the club's event.
_COUNTED_UNASKED = Q(visibility=Tournament.Visibility.PUBLIC, division=None)


def events_in(series: Series, period: Period) -> QuerySet[Tournament]:
    """Oldest first, by `held_at`: its start time, or with none the time that it was started."""
    chosen = Q(pk__in=series.tournaments.values("pk"))
    if series.counts_all:
        chosen |= _COUNTED_UNASKED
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


def is_counted_unasked(tournament: Tournament) -> bool:
    """By a series that counts all."""
    return Tournament.objects.filter(_COUNTED_UNASKED, pk=tournament.pk).exists()


def series_counting(tournament: Tournament) -> list[tuple[Series, date]]:
    """Each with the day on which it counts the tournament."""
    chosen = Q(pk__in=tournament.series.values("pk"))
    if is_counted_unasked(tournament):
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
