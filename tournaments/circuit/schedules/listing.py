"""Which schedules a visitor may find, and what each has coming."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice

from django.db.models import Q, QuerySet
from django.utils import timezone

from tournaments.circuit.models import Schedule
from tournaments.circuit.schedules.timetable import starts_after
from tournaments.events.models import Tournament
from tournaments.players.models import Club, Visitor

STARTS_SHOWN = 8


@dataclass(frozen=True, slots=True)
class Planned:
    starts_at: datetime
    opens_at: datetime


def schedules_listed_for(visitor: Visitor) -> QuerySet[Schedule]:
    """A schedule of unlisted events is unlisted too: it opens only by its slug."""
    public = Q(template__visibility=Tournament.Visibility.PUBLIC)
    return Schedule.objects.filter(public | Q(club__in=Club.objects.organized_by(visitor)))


def events_of(schedule: Schedule, visitor: Visitor) -> QuerySet[Tournament]:
    """The latest first. Only a schedule that is unlisted itself gives away unlisted events."""
    made, template = Tournament.objects.filter(occurrence__schedule=schedule), schedule.template
    is_listed = template is not None and template.visibility == Tournament.Visibility.PUBLIC
    shown = made.listed_for(visitor) if is_listed else made.visible_to(visitor)
    return shown.order_by("-occurrence__starts_at")


def planned(schedule: Schedule) -> list[Planned]:
    """The next few whose registration is still to open."""
    if schedule.paused:
        return []
    ahead = timedelta(hours=schedule.opens_hours)
    starts = islice(starts_after(schedule, timezone.now() + ahead), STARTS_SHOWN)
    return [Planned(start, start - ahead) for start in starts]
