from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext_lazy as _

from tournaments.circuit.models.ladders import Ladder
from tournaments.circuit.models.named import Named
from tournaments.circuit.models.series import Series
from tournaments.events.models import Tournament
from tournaments.formats import MAX_ENTRIES


class Schedule(Named):
    page = "schedule"

    template = models.ForeignKey(
        Tournament, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # Monday is 0.
    weekdays = models.JSONField(_("days"), default=list)
    # As "19:30", on the wall in its zone.
    times = models.JSONField(_("start times"), default=list)
    first_day = models.DateField(_("first day"), null=True, blank=True)
    last_day = models.DateField(_("last day"), null=True, blank=True)
    # As "2027-03-30".
    skipped = models.JSONField(_("dates to skip"), default=list, blank=True)
    opens_hours = models.PositiveIntegerField(
        _("hours of registration"),
        default=24,
        validators=[MinValueValidator(1), MaxValueValidator(7 * 24)],
        help_text=_("Each event is announced, and opens, this long before it starts."),
    )
    min_entries = models.PositiveIntegerField(
        _("fewest entries"),
        null=True,
        blank=True,
        validators=[MinValueValidator(2), MaxValueValidator(MAX_ENTRIES)],
        help_text=_("With fewer, that event is cancelled. Empty means as in the saved event."),
    )
    auto_start = models.BooleanField(
        _("each event starts by itself"),
        default=True,
        help_text=_("Otherwise someone must start it, or cancel it, at the desk."),
    )
    paused = models.BooleanField(_("paused"), default=False)
    series = models.ForeignKey(
        Series, models.SET_NULL, null=True, blank=True, related_name="schedules"
    )
    ladder = models.ForeignKey(
        Ladder, models.SET_NULL, null=True, blank=True, related_name="schedules"
    )

    # When it next has an event to open. Empty while it is paused, and after its last.
    due_at = models.DateTimeField(null=True, blank=True, editable=False, db_index=True)
    # Why its last event could not be made.
    problem = models.TextField(blank=True, editable=False)

    class Meta(Named.Meta):
        verbose_name = _("schedule")

    @property
    def in_words(self) -> str:
        named = ", ".join(str(WEEKDAYS_ABBR[day]) for day in self.weekdays)
        return _("%(days)s at %(times)s, %(zone)s time") % {
            "days": _("Every day") if len(self.weekdays) == 7 else named,
            "times": ", ".join(self.times),
            "zone": self.time_zone.rpartition("/")[2].replace("_", " "),
        }


class Occurrence(models.Model):
    """An event that a schedule made. It outlives the tournament, so that none is made twice."""

    schedule = models.ForeignKey(Schedule, models.CASCADE, related_name="occurrences")
    starts_at = models.DateTimeField()
    tournament = models.OneToOneField(
        Tournament, models.SET_NULL, null=True, related_name="occurrence"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["schedule", "starts_at"], name="made_once")]

    def __str__(self) -> str:
        return f"{self.schedule} at {self.starts_at}"
