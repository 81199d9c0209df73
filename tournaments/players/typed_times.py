"""A time as someone types it into a form: on the wall, in a zone that the page names."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from gameplay.refusals import Invalid
from tournaments.players.wall_clock import AMBIGUOUS, RepeatedHour, moment_at

_TYPED = "%Y-%m-%dT%H:%M"


class WallClockInput(forms.TextInput):
    """Once it has been given a time that happens twice, it also asks which is meant."""

    input_type = "datetime-local"
    asks_which = False

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        typed = data.get(name, "")
        return f"{typed} {data.get(f'{name}_which', '')}".strip() if typed else ""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        typed, _space, which = (value or "").partition(" ")
        box = super().render(name, typed, attrs, renderer)
        if not (which or self.asks_which):
            return box
        question = _("Which of the two?")
        choice = forms.Select({"aria-label": question}, [("", question), *RepeatedHour.choices])
        return box + choice.render(f"{name}_which", which, renderer=renderer)


class WallClockField(forms.CharField):
    """Cleans to a moment. The form sets `zone`."""

    widget = WallClockInput
    zone = "UTC"

    def clean(self, value: Any) -> datetime | None:
        return read_typed(super().clean(value), self.zone, widget=self.widget)


def as_typed(moment: datetime | None, zone: str) -> str:
    return moment.astimezone(ZoneInfo(zone)).strftime(_TYPED) if moment else ""


def read_typed(
    typed: str, zone: str, was: datetime | None = None, *, widget: object = None
) -> datetime | None:
    """`widget` is the one that it was typed into."""
    if typed == as_typed(was, zone):
        # The form shows neither seconds nor which of a repeated hour is meant.
        return was
    if not typed:
        return None
    typed, _space, which = typed.partition(" ")
    try:
        return moment_at(datetime.strptime(typed, _TYPED), zone, which)  # noqa: DTZ007
    except ValueError:
        raise forms.ValidationError(_("Give both a date and a time.")) from None
    except Invalid as refusal:
        if refusal.code == AMBIGUOUS and isinstance(widget, WallClockInput):
            widget.asks_which = True
        raise forms.ValidationError(refusal.detail) from None
