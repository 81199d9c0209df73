"""When a schedule's events fall."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta

from tournaments.circuit.models import Schedule

A_DAY = timedelta(days=1)


def starts_after(schedule: Schedule, moment: datetime) -> Iterator[datetime]:
    """Every later start, soonest first, until the last day if there is one.

    When the clocks go forward, a time that they skip moves with them. A time that comes twice
    is the first of the two.
    """
    day = moment.astimezone(schedule.zone).date()
    day = max(day, schedule.first_day or day)
    times, skipped = [time.fromisoformat(each) for each in schedule.times], set(schedule.skipped)
    while schedule.last_day is None or day <= schedule.last_day:
        if day.weekday() in schedule.weekdays and day.isoformat() not in skipped:
            starts = {datetime.combine(day, at, schedule.zone).astimezone(UTC) for at in times}
            yield from (start for start in sorted(starts) if start > moment)
        day += A_DAY
