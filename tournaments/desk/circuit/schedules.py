"""A schedule's page, and its settings."""

from datetime import date

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from tournaments.circuit.models import Ladder, Schedule, Series
from tournaments.circuit.schedules import managing
from tournaments.circuit.schedules.listing import events_of, planned
from tournaments.circuit.schedules.timetable import clock_changes
from tournaments.community.calendar import with_sizes
from tournaments.desk.circuit import editing
from tournaments.desk.shell import organizer, render_admin
from tournaments.events.models import Tournament
from tournaments.players.models import Player

EVENTS_SHOWN = 20
ABOUT = _(
    "Each event is a copy of a tournament that you have saved, with its plan, rules and check-in. "
    "A draft will do."
)


class ScheduleForm(editing.SettingsForm[Schedule]):
    order = (
        *("name", "slug", "template", "weekdays", "times", "time_zone", "first_day", "last_day"),
        *("opens_hours", "min_entries", "series", "ladder", "auto_start", "description"),
    )
    template = forms.ModelChoiceField(
        Tournament.objects.none(), label=_("Saved event"), empty_label=_("Choose one")
    )
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Days"), choices=WEEKDAYS.items(), coerce=int, widget=forms.CheckboxSelectMultiple
    )
    times = editing.ListField(
        forms.TimeField(input_formats=["%H:%M"]),
        label=_("Start times"),
        help_text=_("On the 24-hour clock, such as 19:00, 21:30."),
    )
    series = forms.ModelChoiceField(
        Series.objects.none(),
        label=_("Counts toward the series"),
        required=False,
        empty_label=_("None"),
    )
    ladder = forms.ModelChoiceField(
        Ladder.objects.none(),
        label=_("Counts on the ladder"),
        help_text=_("Whoever plays joins it, and each match moves it."),
        required=False,
        empty_label=_("None"),
    )

    def __init__(self, request: HttpRequest, row: Schedule) -> None:
        super().__init__(request, row)
        saved = Tournament.objects.filter(one_match=False, occurrence=None, division=None)
        self.offer("template", saved | Tournament.objects.filter(pk=row.template_id or 0))
        self.offer("series", Series.objects.all())
        self.offer("ladder", Ladder.objects.all())
        if row.pk is None and (asked := request.GET.get("template", "")).isdecimal():
            self.initial["template"] = asked

    def save(self, by: Player) -> Schedule:
        if self.row.pk:
            return managing.update_schedule(schedule=self.row, by=by, **self.cleaned_data)
        return managing.create_schedule(club=self.row.club, by=by, **self.cleaned_data)


def add(request: HttpRequest, slug: str) -> HttpResponse:
    form = ScheduleForm(request, editing.new_row(Schedule, request, slug))
    return editing.settings_page(request, form, title=_("New schedule"), about=ABOUT)


def settings(request: HttpRequest, pk: int) -> HttpResponse:
    form = ScheduleForm(request, editing.find_own(Schedule, request, pk))
    about = _("Events that are already open stay as they are.")
    return editing.settings_page(request, form, title=form.row.name, about=about)


def page(request: HttpRequest, pk: int) -> HttpResponse:
    schedule, by = editing.find_own(Schedule, request, pk), organizer(request)
    today = timezone.localdate(timezone=schedule.zone)
    skipped = {day for day in map(date.fromisoformat, schedule.skipped) if day >= today}

    def change(**changes: object) -> None:
        managing.update_schedule(schedule=schedule, by=by, **changes)

    def day() -> date:
        return editing.posted(request, "day", forms.DateField(label=_("Date")))

    if request.method == "POST":
        actions = {
            "pause": lambda: change(paused=True),
            "resume": lambda: change(paused=False),
            "skip": lambda: change(skipped=skipped | {day()}),
            "unskip": lambda: change(skipped=skipped - {day()}),
            "delete": lambda: managing.delete_schedule(schedule=schedule, by=by),
        }
        return editing.carry_out(request, schedule, actions)
    events = with_sizes(events_of(schedule, by))
    context = {
        "row": schedule,
        "planned": planned(schedule),
        "clock_changes": clock_changes(schedule, timezone.now()),
        "events": events[:EVENTS_SHOWN],
        "skipped": sorted(skipped),
    }
    with timezone.override(schedule.zone):
        return render_admin(request, "desk/circuit/schedule.html", context, title=schedule.name)
