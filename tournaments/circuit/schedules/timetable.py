"""When a schedule's events fall."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from itertools import chain, takewhile

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.circuit.models import Schedule

A_DAY, A_YEAR = timedelta(days=1), timedelta(days=366)


def starts_after(schedule: Schedule, moment: datetime) -> Iterator[datetime]:
    """Every later start, soonest first, until the last day if there is one.

    When the clocks go forward, a time that they skip moves with them. A time that comes twice
    is the first of the two.
    """
    for walls in _days_from(schedule, moment):
        starts = {wall.astimezone(UTC) for wall in walls}
        yield from (start for start in sorted(starts) if start > moment)


def clock_changes(schedule: Schedule, moment: datetime) -> list[str]:
    """What becomes of each start in the next year that the clocks skip or repeat, in words."""
    year = takewhile(lambda walls: walls[0] < moment + A_YEAR, _days_from(schedule, moment))
    notes = []
    for wall in chain.from_iterable(year):
        if wall.utcoffset() == wall.replace(fold=1).utcoffset():
            continue
        real = wall.astimezone(UTC).astimezone(schedule.zone)
        if real.time() == wall.time():
            sentence = _("%(time)s on %(date)s happens twice. That event starts at the first.")
        else:
            sentence = _("%(time)s on %(date)s does not exist. That event starts at %(real)s.")
        facts = {"time": f"{wall:%H:%M}", "real": f"{real:%H:%M}"}
        notes.append(sentence % (facts | {"date": date_format(wall.date(), "j F Y")}))
    return notes


def _days_from(schedule: Schedule, moment: datetime) -> Iterator[list[datetime]]:
    """The times on the wall, for each day that has events."""
    day = moment.astimezone(schedule.zone).date()
    day = max(day, schedule.first_day or day)
    times, skipped = [time.fromisoformat(each) for each in schedule.times], set(schedule.skipped)
    while schedule.last_day is None or day <= schedule.last_day:
        if day.weekday() in schedule.weekdays and day.isoformat() not in skipped:
            yield [datetime.combine(day, at, schedule.zone) for at in times]
        day += A_DAY
