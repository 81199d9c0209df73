"""A series' page, and its settings."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.circuit.models import Series
from tournaments.circuit.series import managing
from tournaments.circuit.series.periods import period_of, this_month
from tournaments.circuit.series.table import table_of
from tournaments.desk.circuit import editing
from tournaments.desk.shell import organizer, render_admin
from tournaments.events.models import Tournament
from tournaments.players.models import Player

LEADERS_SHOWN, EVENTS_SHOWN, CHOICES_SHOWN = 10, 100, 200
ABOUT = _("Each player scores by where their entry finishes in each tournament that counts.")


class SeriesForm(editing.SettingsForm[Series]):
    order = (
        *("name", "slug", "period", "time_zone", "first_day", "last_day"),
        *("points", "points_for_playing", "best", "counts_all", "description"),
    )
    points = editing.ListField(
        forms.IntegerField(), label=_("Points by place"), help_text=_("From first place down.")
    )

    def save(self, by: Player) -> Series:
        if self.row.pk:
            return managing.update_series(series=self.row, by=by, **self.cleaned_data)
        return managing.create_series(club=self.row.club, by=by, **self.cleaned_data)


def add(request: HttpRequest, slug: str) -> HttpResponse:
    series = editing.new_row(Series, request, slug)
    series.first_day = this_month(series)
    form = SeriesForm(request, series)
    return editing.settings_page(request, form, title=_("New series"), about=ABOUT)


def settings(request: HttpRequest, pk: int) -> HttpResponse:
    form = SeriesForm(request, editing.find_own(Series, request, pk))
    about = _("In a monthly series, past months keep the points that they had.")
    return editing.settings_page(request, form, title=form.row.name, about=about)


def page(request: HttpRequest, pk: int) -> HttpResponse:
    series, by = editing.find_own(Series, request, pk), organizer(request)
    held = series.club.tournaments.filter(one_match=False)

    def chosen() -> Tournament:
        field = forms.ModelChoiceField(held, label=_("Tournament"))
        return editing.posted(request, "tournament", field)

    if request.method == "POST":
        actions = {
            "add": lambda: managing.add_tournament(series=series, tournament=chosen(), by=by),
            "remove": lambda: managing.remove_tournament(series=series, tournament=chosen(), by=by),
            "delete": lambda: managing.delete_series(series=series, by=by),
        }
        return editing.carry_out(request, series, actions)
    table = table_of(series, period_of(series), by)
    hidden = [Tournament.Visibility.PRIVATE]
    hidden += [Tournament.Visibility.PUBLIC] if series.counts_all else []
    others = held.exclude(series=series).exclude(visibility__in=hidden)
    context = {
        "row": series,
        "table": table,
        "leaders": table.rows[:LEADERS_SHOWN],
        "added": series.tournaments.exclude(status=Tournament.Status.CANCELLED)[:EVENTS_SHOWN],
        "others": others.exclude(status=Tournament.Status.CANCELLED)[:CHOICES_SHOWN],
    }
    with timezone.override(series.zone):
        return render_admin(request, "desk/circuit/series.html", context, title=series.name)
