"""Making the next tournament from this one."""

from datetime import datetime

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.desk.shell import organizer, refusals_shown, render_page, tournament_page
from tournaments.events.models import Tournament
from tournaments.matches.copying import copy_tournament
from tournaments.players.models import NAME_LENGTH
from tournaments.players.typed_times import WallClockInput, read_typed


class CopyForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    starts_at = forms.CharField(label=_("Starts at"), required=False, widget=WallClockInput())
    with_entries = forms.BooleanField(
        label=_("Enter the same teams"),
        help_text=_("Unseeded, unpaid and not checked in. Those who withdrew are left out."),
        required=False,
    )

    def __init__(self, data: QueryDict | None, source: Tournament) -> None:
        super().__init__(data, initial={"name": source.name})
        self.zone = source.time_zone
        self.fields["starts_at"].help_text = _("In %s.") % self.zone

    def clean_starts_at(self) -> datetime | None:
        return read_typed(
            self.cleaned_data["starts_at"], self.zone, widget=self.fields["starts_at"].widget
        )


@tournament_page
def copy(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = CopyForm(request.POST or None, tournament)
    if form.is_valid():
        with refusals_shown(request, form):
            made = copy_tournament(source=tournament, by=organizer(request), **form.cleaned_data)
            messages.success(request, _("This is the copy. It is a draft until you open it."))
            return redirect("admin:desk_registration", made.pk)
    template, title = "desk/setup/copy.html", _("Copy the tournament")
    return render_page(request, tournament, template, {"form": form}, tab="settings", title=title)
