"""From a time on the wall in some zone to the moment that it means."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django.db import models
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gameplay.refusals import Invalid

YEARS = range(2000, 2200)
AMBIGUOUS = "ambiguous_time"


class RepeatedHour(models.TextChoices):
    FIRST = "first", gettext_lazy("The first, before the clocks go back")
    SECOND = "second", gettext_lazy("The second, after the clocks go back")


def moment_at(wall: datetime, zone: str, which: str = "", *, field: str = "time") -> datetime:
    """`wall` is naive. `which` is a RepeatedHour, and matters only if that time happens twice."""
    if wall.year not in YEARS:
        raise Invalid(_("Check the year."), fields={field: _("Check the year.")})
    local = ZoneInfo(zone)
    first, second = (wall.replace(tzinfo=local, fold=fold).astimezone(UTC) for fold in (0, 1))
    if first == second:
        return first
    facts = {"time": date_format(wall, "H:i"), "date": date_format(wall, "j F Y"), "zone": zone}
    if first > second:
        sentence = _(
            "%(time)s on %(date)s does not exist in %(zone)s, because the clocks go forward then."
        )
        raise Invalid(sentence % facts, code="no_such_time", fields={field: sentence % facts})
    if which not in RepeatedHour.values:
        sentence = _(
            "%(time)s on %(date)s happens twice in %(zone)s, because the clocks go back then. "
            "Do you mean the first or the second?"
        )
        raise Invalid(sentence % facts, code=AMBIGUOUS, fields={field: sentence % facts})
    return first if which == RepeatedHour.FIRST else second
