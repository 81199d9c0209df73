from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from gameplay.refusals import Invalid
from tournaments.desk.shell import organizer, page_for, refusals_shown
from tournaments.events.models import Tournament
from tournaments.hall.clock import run_clock
from tournaments.players.roles import Power


class ClockForm(forms.Form):
    action = forms.CharField()
    minutes = forms.IntegerField(required=False)


@page_for(Power.KEEP_SCORE)
@require_POST
def clock(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = ClockForm(request.POST)
    with refusals_shown(request):
        if not form.is_valid():
            raise Invalid(_("Give the minutes as a whole number."))
        run_clock(tournament=tournament, by=organizer(request), **form.cleaned_data)
    return redirect("admin:desk_run", tournament.pk)
