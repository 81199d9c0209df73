"""The stretches of dates that a series has tables for, and how each is scored."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from gameplay.refusals import NotFound
from tournaments.circuit.models import Series


@dataclass(frozen=True, slots=True)
class Scoring:
    points: list[int]
    points_for_playing: int
    best: int | None

    @classmethod
    def of(cls, series: Series) -> "Scoring":
        return cls(series.points, series.points_for_playing, series.best)

    def for_place(self, place: int) -> int:
        return self.points[place - 1] if place <= len(self.points) else self.points_for_playing


@dataclass(frozen=True, slots=True)
class Period:
    # As "2027-03", or None for a span of dates.
    month: str | None
    first_day: date
    last_day: date | None
    scoring: Scoring

    @property
    def title(self) -> str:
        if self.month:
            return date_format(self.first_day, "YEAR_MONTH_FORMAT")
        first = date_format(self.first_day, "j M Y")
        if self.last_day is None:
            return _("From %s") % first
        last = date_format(self.last_day, "j M Y")
        return _("%(first)s to %(last)s") % {"first": first, "last": last}


def this_month(series: Series) -> date:
    return timezone.localdate(timezone=series.zone).replace(day=1)


def periods_of(series: Series) -> list[Period]:
    """The newest first. A month has its table from its first day."""
    if series.period == Series.Period.SPAN:
        return [Period(None, series.first_day, series.last_day, Scoring.of(series))]
    periods: list[Period] = []
    first = series.first_day
    until = min(this_month(series), series.last_day or date.max)
    while first <= until or not periods:
        last = first.replace(day=monthrange(first.year, first.month)[1])
        ends = min(last, series.last_day or last)
        periods.append(Period(f"{first:%Y-%m}", first, ends, _scoring_on(series, first)))
        first = last + timedelta(days=1)
    return periods[::-1]


def period_of(series: Series, month: str | None = None) -> Period:
    """That month's, or else the newest."""
    found = next((each for each in periods_of(series) if month in (None, each.month)), None)
    if found is None:
        raise NotFound(_("The series has no table for that month."))
    return found


def _scoring_on(series: Series, day: date) -> Scoring:
    for earlier in series.earlier_scoring:
        if day.isoformat() < earlier["before"]:
            return Scoring(earlier["points"], earlier["points_for_playing"], earlier["best"])
    return Scoring.of(series)
