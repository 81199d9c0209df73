"""The one form that makes a season: its dates, its terms, and its divisions with their teams."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from gameplay.refusals import Invalid, Refusal
from tournaments.desk.circuit.editing import ListField
from tournaments.desk.leagues.typed_teams import read_teams, teams_by_name
from tournaments.leagues.models import League, Season
from tournaments.leagues.seasons import MAX_DIVISIONS, DivisionPlan
from tournaments.leagues.timetable import LIMITS, WEEK, Terms, nights_of
from tournaments.players.models import NAME_LENGTH
from tournaments.players.wall_clock import AMBIGUOUS, RepeatedHour

DATES = ("name", "first_night", "time", "repeated_hour", "last_date", "blackout")
BLANK_DIVISIONS = 3


def _count(name: str, label: StrOrPromise, help_text: StrOrPromise = "") -> forms.IntegerField:
    least, most = LIMITS[name]
    usual = getattr(Terms, name)
    return forms.IntegerField(
        label=label, help_text=help_text, min_value=least, max_value=most, initial=usual
    )


def _date_input() -> forms.DateInput:
    return forms.DateInput({"type": "date"}, "%Y-%m-%d")


class SeasonForm(forms.Form):
    name = forms.CharField(label=_("The season's name"), max_length=NAME_LENGTH)
    first_night = forms.DateField(
        label=_("First night"),
        help_text=_("The others follow on the same day of each week."),
        widget=_date_input(),
    )
    time = forms.TimeField(
        label=_("Time"), initial=dt.time(19), widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    repeated_hour = forms.ChoiceField(
        label=_("Which of the two?"), choices=RepeatedHour, required=False, widget=forms.HiddenInput
    )
    last_date = forms.DateField(
        label=_("It must end by"),
        help_text=_("If you give a date, a season that does not fit is refused."),
        required=False,
        widget=_date_input(),
    )
    blackout = ListField(
        forms.DateField(input_formats=["%Y-%m-%d"]),
        label=_("Dates with no play"),
        help_text=_("Such as 2027-03-30, 2027-04-06."),
        required=False,
    )
    window_days = _count(
        "window_days",
        _("Days for agreeing on a time"),
        _("Captains may choose among these, which end with the night. 0 for fixed nights."),
    )
    cycles = _count("cycles", _("Times that each two teams meet"))
    best_of = _count("best_of", _("Games in a fixture"), _("It is the best of this many."))
    playoff_teams = _count(
        "playoff_teams", _("Teams in each division's play-offs"), _("0 for no play-offs.")
    )
    promoted = _count("promoted", _("Teams that go up, and down"), _("Between each two divisions."))

    def __init__(
        self,
        data: QueryDict | None,
        league: League,
        *,
        after: Season | None = None,
        proposed: Sequence[DivisionPlan] = (),
    ) -> None:
        """With "more" in its `data`, it is shown again as typed, with room for another division."""
        wants_more = data is not None and "more" in data
        super().__init__(None if wants_more else data, initial=_following(after))
        self.league = league
        self.fields["time"].help_text = _("In %s time.") % league.time_zone.replace("_", " ")
        for level, plan in enumerate(proposed, start=1):
            self.initial[f"division_{level}"] = plan.name
            self.initial[f"teams_{level}"] = "\n".join(team.name for team in plan.teams)
        if data is not None and wants_more:
            self.initial.update(data.dict())
        typed = sum(f"teams_{level + 1}" in (data or ()) for level in range(MAX_DIVISIONS))
        self.size = min((typed or len(proposed) or BLANK_DIVISIONS) + wants_more, MAX_DIVISIONS)
        for level in range(1, self.size + 1):
            self._add_division(level)
        if self.data.get("repeated_hour"):
            self._ask_which()

    def _add_division(self, level: int) -> None:
        self.fields[f"division_{level}"] = forms.CharField(
            label=_("Name of division %d") % level,
            initial=_("Division %d") % level,
            max_length=NAME_LENGTH,
            required=False,
        )
        self.fields[f"teams_{level}"] = forms.CharField(
            label=_("Teams of division %d") % level,
            max_length=50_000,
            required=False,
            widget=forms.Textarea({"rows": 7, "spellcheck": "false"}),
        )

    def _ask_which(self) -> None:
        self.fields["repeated_hour"].widget = forms.RadioSelect(choices=RepeatedHour.choices)

    def dates(self) -> list[forms.BoundField]:
        return [self[name] for name in DATES]

    def counts(self) -> list[forms.BoundField]:
        return [self[name] for name in LIMITS]

    def boxes(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"division_{n}"], self[f"teams_{n}"]) for n in range(1, self.size + 1)]

    def clean(self) -> None:
        known, given = teams_by_name(self.league), self.cleaned_data
        self.divisions: list[DivisionPlan] = []
        for level in range(1, self.size + 1):
            try:
                teams = read_teams(given.get(f"teams_{level}", ""), known)
            except forms.ValidationError as error:
                self.add_error(f"teams_{level}", error)
                continue
            if teams:
                name = given.get(f"division_{level}") or _("Division %d") % level
                self.divisions.append(DivisionPlan(name, teams))

    def terms(self) -> Terms:
        terms = Terms(**{each.name: self.cleaned_data[each.name] for each in fields(Terms)})
        if self.league.is_online and nights_of(terms, self.league.time_zone, 1)[0] < timezone.now():
            sentence = gettext("That night has passed, so its tables would open to nobody.")
            raise Invalid(sentence, fields={"first_night": sentence})
        return terms

    def show(self, refusal: Refusal) -> None:
        if refusal.code == AMBIGUOUS:
            self._ask_which()
        self.add_error(next((f for f in refusal.fields if f in self.fields), None), refusal.detail)


def _following(season: Season | None) -> dict[str, Any]:
    """The same terms as this season's, from its first league night that is a week clear."""
    if season is None:
        return {"name": _("Season %d") % 1}
    last = max(timezone.now(), *season.nights.values_list("starts_at", flat=True)).date()
    weeks = (last - season.first_night) // WEEK + 2
    return {name: getattr(season, name) for name in ("time", *LIMITS)} | {
        "name": _("Season %d") % (season.number + 1),
        "first_night": season.first_night + weeks * WEEK,
    }
