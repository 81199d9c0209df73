"""A time as an organizer types it: on the wall, in the tournament's zone."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django import forms
from django.utils.translation import gettext as _

_TYPED = "%Y-%m-%dT%H:%M"


def wall_clock_input() -> forms.TextInput:
    return forms.TextInput({"type": "datetime-local"})


def as_typed(moment: datetime | None, zone: str) -> str:
    return moment.astimezone(ZoneInfo(zone)).strftime(_TYPED) if moment else ""


def read_typed(typed: str, zone: str, was: datetime | None = None) -> datetime | None:
    if typed == as_typed(was, zone):
        # The form shows neither seconds nor which of a repeated hour is meant.
        return was
    if not typed:
        return None
    try:
        local = datetime.strptime(typed, _TYPED).replace(tzinfo=ZoneInfo(zone))
    except ValueError:
        raise forms.ValidationError(_("Give both a date and a time.")) from None
    if not 2000 <= local.year < 2200:
        raise forms.ValidationError(_("Check the year."))
    moment = local.astimezone(UTC)
    if moment.astimezone(local.tzinfo).time() != local.time():
        sentence = _("That time does not exist in %s, because the clocks go forward then.")
        raise forms.ValidationError(sentence % zone)
    return moment
