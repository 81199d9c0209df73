"""The Settings tab, and deleting a tournament that never started."""

from base64 import b64encode
from datetime import datetime

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from gameplay.refusals import Invalid, Refusal
from tournaments.desk.shell import organizer, refusals_shown, render_page, tournament_page
from tournaments.desk.stale import Edited
from tournaments.desk.widgets import time_zone_choices
from tournaments.events.logos import MAX_LOGO_BYTES, set_logo
from tournaments.events.models import Logo, Tournament
from tournaments.events.tournaments import SETTINGS, delete_tournament, update_tournament
from tournaments.players.models import Player
from tournaments.players.typed_times import WallClockInput, as_typed, read_typed

AS_IN_THE_MODEL = (
    "name",
    "slug",
    "description",
    "visibility",
    "venue",
    "auto_advance",
    "approve_cuts",
    "seeding",
)
SHOWN = Edited(
    lambda tournament: (
        [getattr(tournament, name) for name in (*AS_IN_THE_MODEL, "time_zone", "starts_at")]
        # Once it has started, the form leaves its status alone.
        + [tournament.is_being_set_up and tournament.status]
    )
)


class SettingsForm(forms.Form):
    status = forms.ChoiceField(
        label=_("Status"),
        choices=[
            (Tournament.Status.DRAFT, _("Draft: only organizers can see it")),
            (Tournament.Status.OPEN, _("Open: announced, and not yet started")),
        ],
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zone_choices)
    starts_at = forms.CharField(
        label=_("Starts at"),
        help_text=_("In the tournament's time zone. No online table opens before this."),
        required=False,
        widget=WallClockInput(),
    )
    logo = forms.FileField(
        label=_("Logo"),
        help_text=_("A PNG, JPEG or WebP picture of up to 1 MB."),
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    def __init__(self, request: HttpRequest, tournament: Tournament) -> None:
        initial = {name: getattr(tournament, name) for name in SETTINGS}
        initial["starts_at"] = as_typed(tournament.starts_at, tournament.time_zone)
        super().__init__(request.POST or None, request.FILES or None, initial=initial)
        self.tournament = tournament
        self.fields.update(forms.fields_for_model(Tournament, AS_IN_THE_MODEL))
        self.fields["description"].widget.attrs["rows"] = 5
        self.fields["seeding"].required = False
        if not tournament.is_being_set_up:
            del self.fields["status"], self.fields["venue"], self.fields["seeding"]

    def clean_seeding(self) -> str:
        return str(self.cleaned_data["seeding"] or self.tournament.seeding)

    def clean_starts_at(self) -> datetime | None:
        typed, zone = self.cleaned_data["starts_at"], self.cleaned_data.get("time_zone")
        same_zone = zone == self.tournament.time_zone
        was = self.tournament.starts_at if same_zone else None
        return (
            read_typed(typed, zone, was, widget=self.fields["starts_at"].widget) if zone else None
        )

    @transaction.atomic
    def save(self, by: Player) -> None:
        given = dict(self.cleaned_data)
        logo, remove_logo = given.pop("logo"), given.pop("remove_logo")
        update_tournament(tournament=self.tournament, by=by, **given)
        if logo or remove_logo:
            image = logo.read(MAX_LOGO_BYTES + 1) if logo else None
            try:
                set_logo(tournament=self.tournament, image=image, by=by)
            except Refusal as refusal:
                raise Invalid(refusal.detail, fields={"logo": refusal.detail}) from refusal


@tournament_page
def settings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = SettingsForm(request, tournament)
    if form.is_valid():
        with refusals_shown(request, form), SHOWN.unchanged(request, tournament):
            form.save(organizer(request))
            messages.success(request, _("Saved the settings."))
            return redirect("admin:desk_settings", tournament.pk)
    logo = Logo.objects.filter(tournament=tournament).first()
    context = {
        "form": form,
        "seen": SHOWN.seen(request, tournament),
        "logo": logo and f"data:{logo.content_type};base64,{b64encode(logo.image).decode()}",
    }
    template = "desk/setup/settings.html"
    return render_page(request, tournament, template, context, tab="settings", title=_("Settings"))


@tournament_page
@require_POST
def delete(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusals_shown(request):
        delete_tournament(tournament=tournament, by=organizer(request))
        messages.success(request, gettext("Deleted %s.") % tournament.name)
        return redirect("admin:index")
    return redirect("admin:desk_settings", tournament.pk)
