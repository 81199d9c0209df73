from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.circuit.models.named import Named
from tournaments.events.models import Tournament

MAX_POINTS = 10_000


def usual_points() -> list[int]:
    return [10, 7, 5, 4, 3, 2]


class Series(Named):
    """Its tables are not stored. They are added up from its tournaments' standings."""

    page = "series"

    class Period(models.TextChoices):
        MONTH = "month", _("A new table each month")
        SPAN = "span", _("One table, from the first day to the last")

    period = models.CharField(_("tables"), max_length=10, choices=Period, default=Period.MONTH)
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"), null=True, blank=True)
    points = models.JSONField(_("points by place"), default=usual_points)
    points_for_playing = models.PositiveIntegerField(
        _("points for any lower place"), default=1, validators=[MaxValueValidator(MAX_POINTS)]
    )
    best = models.PositiveIntegerField(
        _("results that count"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(1000)],
        help_text=_("Each player's best so many. Empty means all of them."),
    )
    counts_all = models.BooleanField(
        _("count every public tournament of the club"),
        default=False,
        help_text=_("Otherwise only those that you add, and those of a schedule that feeds it."),
    )
    tournaments = models.ManyToManyField(Tournament, blank=True, related_name="series")
    # `{"before", "points", "points_for_playing", "best"}`, oldest first: how past months scored.
    earlier_scoring = models.JSONField(default=list, blank=True, editable=False)

    class Meta(Named.Meta):
        verbose_name = _("series")
        verbose_name_plural = _("series")
