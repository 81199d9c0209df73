from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.desk.running.match import find_match
from tournaments.desk.shell import organizer, page_for, refusals_shown, render_page, tournament_page
from tournaments.events.models import Tournament
from tournaments.matches.calls import answer_call
from tournaments.matches.models import OnlineSettings
from tournaments.matches.online import directing
from tournaments.matches.online.settings import ONLINE_SETTINGS, set_online_settings, settings_of
from tournaments.players.roles import Power


class OnlineSettingsForm(forms.ModelForm[OnlineSettings]):
    class Meta:
        model = OnlineSettings
        fields = ONLINE_SETTINGS


@tournament_page
def settings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The form is on the Settings tab. It has a page to itself when something must be mended."""
    form = OnlineSettingsForm(request.POST or None, instance=settings_of(tournament))
    if form.is_valid():
        with refusals_shown(request, form):
            set_online_settings(tournament=tournament, by=organizer(request), **form.cleaned_data)
            messages.success(request, _("Saved the settings for online play."))
            return redirect("admin:desk_settings", tournament.pk)
    template, title = "desk/online/settings_page.html", _("Online play")
    return render_page(request, tournament, template, {"form": form}, tab="settings", title=title)


@page_for(Power.KEEP_SCORE)
@require_POST
def answer(request: HttpRequest, tournament: Tournament, match_pk: int) -> HttpResponse:
    answer_call(match=find_match(tournament, match_pk), by=organizer(request))
    messages.success(request, _("The call is marked as answered."))
    return redirect("admin:desk_run", tournament.pk)


@tournament_page
@require_POST
def pause_all(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusals_shown(request):
        directing.pause_all(tournament=tournament, by=organizer(request))
    return redirect("admin:desk_run", tournament.pk)


@tournament_page
@require_POST
def resume_all(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusals_shown(request):
        directing.resume_all(tournament=tournament, by=organizer(request))
        messages.success(request, _("Every table is playing again."))
    return redirect("admin:desk_run", tournament.pk)


urlpatterns = [
    path("<int:pk>/settings/online/", settings, name="desk_online_settings"),
    path("<int:pk>/matches/<int:match_pk>/call/", answer, name="desk_answer_call"),
    path("<int:pk>/desk/pause/", pause_all, name="desk_pause_all"),
    path("<int:pk>/desk/resume/", resume_all, name="desk_resume_all"),
]
