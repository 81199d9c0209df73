"""Creating, changing and deleting a schedule."""

from collections.abc import Collection
from datetime import date, time
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.circuit import saving
from tournaments.circuit.models import Schedule
from tournaments.circuit.saving import refuse
from tournaments.circuit.schedules.opening import open_events, rehearse
from tournaments.events.changes import lock_tournament
from tournaments.matches.cancelling import call_off
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Club, Player

SETTINGS = (
    *saving.NAMING,
    *("template", "weekdays", "times", "first_day", "last_day", "skipped", "opens_hours"),
    *("min_entries", "auto_start", "paused", "series", "ladder"),
)
MAX_TIMES, MAX_SKIPPED = 24, 366


@transaction.atomic
def create_schedule(*, club: Club, by: Player, **settings: Any) -> Schedule:
    """`settings` are any of SETTINGS. Weekdays count from Monday, which is 0."""
    require_organizer(by, club.pk)
    return _save(Schedule(club=club, time_zone=club.time_zone), settings, by)


@transaction.atomic
def update_schedule(*, schedule: Schedule, by: Player, **settings: Any) -> Schedule:
    """Events that are already open stay as they are, unless their date is now skipped."""
    return _save(saving.lock_to_organize(schedule, by), settings, by)


@transaction.atomic
def delete_schedule(*, schedule: Schedule, by: Player) -> None:
    """Its events stay, and go on counting where they did."""
    saving.delete_row(saving.lock_to_organize(schedule, by), by)


def _save(schedule: Schedule, settings: dict[str, Any], by: Player) -> Schedule:
    for name, clean in (("weekdays", _weekdays), ("times", _times), ("skipped", _skipped)):
        if name in settings:
            settings[name] = clean(settings[name])
    for name in ("template", "series", "ladder"):
        if settings.get(name) and settings[name].club_id != schedule.club_id:
            refuse(name, _("Choose one of this club's own."))
    if settings == {"paused": True}:
        # Even one whose saved event is gone can be paused.
        saving.save_settings(schedule, settings, SETTINGS, by)
    else:
        was_skipped = set(schedule.skipped)
        saving.save_settings(schedule, settings, SETTINGS, by)
        saving.check_days(schedule.first_day, schedule.last_day)
        rehearse(schedule)
        _call_off(schedule, set(schedule.skipped) - was_skipped, by)
    open_events(schedule)
    return schedule


def _call_off(schedule: Schedule, days: Collection[str], by: Player) -> None:
    """Their occurrences go too, so that a date which is put back gets its events again."""
    coming = schedule.occurrences.filter(starts_at__gt=timezone.now()).order_by("tournament")
    for each in coming:
        if each.tournament_id and str(each.starts_at.astimezone(schedule.zone).date()) in days:
            event = lock_tournament(each.tournament_id)
            if event.is_being_set_up:
                call_off(event, by, _("There is no play on that date."))
                each.delete()


def _weekdays(days: Collection[int]) -> list[int]:
    if not days or not set(days) <= set(range(7)):
        refuse("weekdays", _("Choose at least one day of the week."))
    return sorted(set(days))


def _times(times: Collection[time]) -> list[str]:
    if not 1 <= len(times) <= MAX_TIMES:
        refuse("times", _("Give from 1 to %d start times.") % MAX_TIMES)
    if any(each.second or each.microsecond or each.tzinfo for each in times):
        refuse("times", _("Give each time in hours and minutes alone, as in 19:30."))
    return sorted({f"{each:%H:%M}" for each in times})


def _skipped(days: Collection[date]) -> list[str]:
    if len(days) > MAX_SKIPPED:
        refuse("skipped", _("Skip at most %d dates. For a long break, pause it.") % MAX_SKIPPED)
    return sorted({day.isoformat() for day in days})
