"""A season as it runs: what needs the organizer, one round's fixtures, and moving that night."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.desk.leagues.frame import find_league, render_league
from tournaments.desk.leagues.seasons import address_of
from tournaments.desk.leagues.when_form import WhenForm
from tournaments.desk.shell import organizer, refusals_shown
from tournaments.leagues.closing import why_not_closable
from tournaments.leagues.fixtures import fixtures
from tournaments.leagues.moving import move_night
from tournaments.leagues.nights import in_week_of, night_of_round
from tournaments.leagues.seasons import delete_season, season_called
from tournaments.leagues.troubles import troubles_of
from tournaments.matches.models import Result


def overview(request: HttpRequest, slug: str) -> HttpResponse:
    league, by = find_league(request, slug), organizer(request)
    seasons = list(league.seasons.all())
    if not seasons:
        return redirect("admin:league_season_add", slug)
    season = season_called(seasons, request.GET.get("season", ""))
    if season is None:
        raise Http404
    asked = request.POST.get("do")
    if asked == "delete":
        with refusals_shown(request):
            delete_season(season=season, by=by)
            messages.success(request, _("Deleted %s.") % season.name)
        return redirect("admin:league", slug)
    nights = list(season.nights.all())
    night = night_of_round(nights, request.GET.get("round", ""))
    form = WhenForm(request.POST if asked == "move" else None, season, night.starts_at)
    if form.is_valid():
        with refusals_shown(request, form):
            move_night(night=night, starts_at=form.cleaned_data["starts_at"], by=by)
            messages.success(request, _("%s is moved, and its players will be told.") % night)
            return redirect(f"{address_of(season)}&round={night.number}")
    results = Result.objects.filter(match__tournament__division__season=season)
    context = {
        "seasons": seasons,
        "season": season,
        "is_latest": season == seasons[-1],
        "obstacle": why_not_closable(season),
        "may_delete": season == seasons[-1] and not results.exists(),
        "divisions": season.divisions.select_related("tournament"),
        "troubles": troubles_of(season),
        "nights": nights,
        "night": night,
        "fixtures": fixtures(in_week_of(night)),
        "form": form,
    }
    return render_league(request, league, "overview", context)
