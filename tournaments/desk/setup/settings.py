"""The Settings tab, and deleting a tournament that never started."""

from base64 import b64encode
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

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
from tournaments.desk.widgets import time_zone_choices
from tournaments.events.logos import MAX_LOGO_BYTES, set_logo
from tournaments.events.models import Logo, Tournament
from tournaments.events.tournaments import SETTINGS, delete_tournament, update_tournament
from tournaments.players.models import Player

WALL_CLOCK = "%Y-%m-%dT%H:%M"
AS_IN_THE_MODEL = (
    "name",
    "slug",
    "description",
    "visibility",
    "venue",
    "auto_advance",
    "approve_cuts",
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
        widget=forms.TextInput({"type": "datetime-local"}),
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
        if tournament.starts_at:
            local = tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone))
            initial["starts_at"] = local.strftime(WALL_CLOCK)
        super().__init__(request.POST or None, request.FILES or None, initial=initial)
        self.tournament = tournament
        self.fields.update(forms.fields_for_model(Tournament, AS_IN_THE_MODEL))
        self.fields["description"].widget.attrs["rows"] = 5
        if not tournament.is_being_set_up:
            del self.fields["status"], self.fields["venue"]

    def clean_starts_at(self) -> datetime | None:
        typed, zone = self.cleaned_data["starts_at"], self.cleaned_data.get("time_zone")
        if not typed or not zone:
            return None
        if (typed, zone) == (self.initial["starts_at"], self.tournament.time_zone):
            # The form shows neither seconds nor which of a repeated hour is meant.
            return self.tournament.starts_at
        try:
            local = datetime.strptime(typed, WALL_CLOCK).replace(tzinfo=ZoneInfo(zone))
        except ValueError:
            raise forms.ValidationError(_("Give both a date and a time.")) from None
        if not 2000 <= local.year < 2200:
            raise forms.ValidationError(_("Check the year."))
        moment = local.astimezone(UTC)
        if moment.astimezone(local.tzinfo).time() != local.time():
            sentence = _("That time does not exist in %s, because the clocks go forward then.")
            raise forms.ValidationError(sentence % zone)
        return moment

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
        with refusals_shown(request, form):
            form.save(organizer(request))
            messages.success(request, _("Saved the settings."))
            return redirect("admin:desk_settings", tournament.pk)
    logo = Logo.objects.filter(tournament=tournament).first()
    context = {
        "form": form,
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
