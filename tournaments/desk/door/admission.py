"""The Registration tab: the page to share, the cap, check-in, fees and starting by itself."""

from datetime import datetime

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from gameplay.bots import LEVELS
from tournaments.desk.shell import organizer, refusals_shown, render_page, tournament_page
from tournaments.desk.stale import Edited
from tournaments.events.admission import ADMISSION, MAX_PRIZES, PRIZE_LENGTH
from tournaments.events.models import Tournament
from tournaments.events.qr import qr_svg
from tournaments.events.registration import why_closed
from tournaments.events.tournaments import update_tournament
from tournaments.events.waitlist import places_taken, wait_list
from tournaments.hall.network import phone_url
from tournaments.players.models import Player
from tournaments.players.typed_times import WallClockInput, as_typed, read_typed

AFTER_THE_START = ("entry_fee", "prizes")
ONLY_ONLINE = ("fill_to", "fill_level")
SHOWN = Edited(lambda event: [getattr(event, name) for name in (*ADMISSION, "starts_at")])


class AdmissionForm(forms.Form):
    starts_at = forms.CharField(label=_("Starts at"), required=False, widget=WallClockInput())
    fill_level = forms.ChoiceField(label=_("Strength of those bots"), choices=LEVELS.items())
    prizes = forms.CharField(
        label=_("Prizes"),
        help_text=_("One a line, from first place down."),
        required=False,
        max_length=MAX_PRIZES * PRIZE_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, data: QueryDict | None, tournament: Tournament) -> None:
        initial = {name: getattr(tournament, name) for name in ADMISSION}
        initial["prizes"] = "\n".join(tournament.prizes)
        initial["starts_at"] = as_typed(tournament.starts_at, tournament.time_zone)
        super().__init__(data, initial=initial)
        self.tournament = tournament
        plain = [name for name in ADMISSION if name not in self.fields]
        self.fields.update(forms.fields_for_model(Tournament, plain))
        self.fields["starts_at"].help_text = _("In %s.") % tournament.time_zone
        for name in list(self.fields):
            late = not tournament.is_being_set_up and name not in AFTER_THE_START
            if late or (name in ONLY_ONLINE and not tournament.is_online):
                del self.fields[name]

    def clean_starts_at(self) -> datetime | None:
        typed = self.cleaned_data["starts_at"]
        zone, was = self.tournament.time_zone, self.tournament.starts_at
        return read_typed(typed, zone, was, widget=self.fields["starts_at"].widget)

    def clean_prizes(self) -> list[str]:
        return [line for line in self.cleaned_data["prizes"].splitlines() if line.strip()]

    def save(self, by: Player, *, announce: bool) -> None:
        if announce:
            self.cleaned_data["status"] = Tournament.Status.OPEN
        update_tournament(tournament=self.tournament, by=by, **self.cleaned_data)


@tournament_page
def admission(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = AdmissionForm(request.POST if request.method == "POST" else None, tournament)
    if form.is_valid():
        with refusals_shown(request, form), SHOWN.unchanged(request, tournament):
            form.save(organizer(request), announce="announce" in request.POST)
            messages.success(request, _("Saved."))
            return redirect("admin:desk_registration", tournament.pk)
    address = phone_url(request, reverse("registration", args=[tournament.slug]))
    context = {
        "form": form,
        "seen": SHOWN.seen(request, tournament),
        "closed": why_closed(tournament),
        "address": address,
        "code": qr_svg(address, label=str(_("The registration page"))),
        "taken": places_taken(tournament),
        "wait_list": wait_list(tournament),
    }
    template, title = "desk/door/admission.html", _("Registration")
    return render_page(request, tournament, template, context, tab="registration", title=title)
