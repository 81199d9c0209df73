"""Which night of a season to show, and what is played on it."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from tournaments.leagues import fixtures
from tournaments.leagues.models import Night
from tournaments.leagues.timetable import WEEK
from tournaments.matches.models import Match

# A night's results stay in view for this long before the next takes its place.
AFTERGLOW = timedelta(days=1)


def night_of_round(nights: Sequence[Night], number: str) -> Night:
    """With no such round, the next night in time, or once they have all passed the last."""
    in_time = sorted(nights, key=lambda night: night.starts_at)
    named = (night for night in nights if str(night.number) == number)
    coming = (night for night in in_time if night.starts_at + AFTERGLOW > timezone.now())
    return next(named, None) or next(coming, in_time[-1])


def is_this_week(night: Night) -> bool:
    end = night.starts_at + AFTERGLOW
    return end - WEEK <= timezone.now() < end


def in_week_of(night: Night) -> QuerySet[Match]:
    """The night's own fixtures, and any that were postponed into the days that lead up to it."""
    end = night.starts_at + AFTERGLOW
    own = Q(pk__in=fixtures.on_night(night).order_by().values("pk"))
    moved = Q(arrangement__postponed_to__isnull=False, starts_at__gt=end - WEEK, starts_at__lte=end)
    return fixtures.in_season(night.season).filter(own | moved)
