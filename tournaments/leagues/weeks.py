"""Which week of a season to show, and what is played in it."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from tournaments.leagues import fixtures
from tournaments.leagues.models import Night
from tournaments.leagues.timetable import WEEK
from tournaments.matches.models import Match

# A night's results stay in view for this long before the next week takes its place.
AFTERGLOW = timedelta(days=1)


def this_week(nights: Sequence[Night]) -> Night:
    """The next night in time, or once they have all passed the last."""
    in_time = sorted(nights, key=lambda night: night.starts_at)
    coming = (night for night in in_time if night.starts_at + AFTERGLOW > timezone.now())
    return next(coming, in_time[-1])


def week_called(nights: Sequence[Night], number: str) -> Night:
    return next((night for night in nights if str(night.number) == number), this_week(nights))


def in_week(night: Night) -> QuerySet[Match]:
    """The night's own fixtures, and any that were postponed into the days that lead up to it."""
    end = night.starts_at + AFTERGLOW
    own = Q(pk__in=fixtures.on_night(night).order_by().values("pk"))
    moved = Q(arrangement__postponed_to__isnull=False, starts_at__gt=end - WEEK, starts_at__lte=end)
    return fixtures.in_season(night.season).filter(own | moved)
