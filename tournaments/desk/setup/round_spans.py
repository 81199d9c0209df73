"""Naming some of a stage's rounds: by number, or counted back from its end."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tournaments.events.models import Stage

NUMBERED_ROUNDS = 64


def round_label(stage: Stage, number: int) -> str:
    if number > 0:
        return _("round %d") % number
    if stage.format == "single_elimination":
        names = {-1: _("the final"), -2: _("the semi-finals"), -3: _("the quarter-finals")}
    else:
        names = {-1: _("the last round"), -2: _("the last round but one")}
    return names.get(number) or _("round %d from the end") % -number


def span_label(stage: Stage, first: int, last: int) -> str:
    names = {"first": round_label(stage, first), "last": round_label(stage, last)}
    if first == last:
        return str(capfirst(names["first"]))
    return (_("From %(first)s") if last == -1 else _("From %(first)s to %(last)s")) % names


class RoundSpanForm(forms.Form):
    def __init__(self, data: QueryDict | None, *, stage: Stage, initial: Mapping[str, Any]) -> None:
        super().__init__(data, initial={"first": -1, "last": -1, **initial})
        for name, label in (("first", _("From")), ("last", _("Up to and including"))):
            numbers = dict.fromkeys(
                [-3, -2, -1, *range(1, NUMBERED_ROUNDS + 1), self.initial[name]]
            )
            choices = [(number, capfirst(round_label(stage, number))) for number in numbers]
            self.fields[name] = forms.TypedChoiceField(label=label, choices=choices, coerce=int)

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and (first > 0) == (last > 0) and first > last:
            self.add_error("last", _("The last round cannot come before the first."))
