"""Making a league's first season, and closing one to open the next."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from gameplay.refusals import Refusal
from tournaments.desk.leagues.frame import find_league, render_league
from tournaments.desk.leagues.season_form import SeasonForm
from tournaments.desk.shell import organizer, refusals_shown
from tournaments.leagues.closing import close_season, proposal, why_not_closable
from tournaments.leagues.models import Season
from tournaments.leagues.seasons import DivisionPlan, create_season
from tournaments.leagues.tables import tables_of
from tournaments.leagues.teams import TeamPlan


def address_of(season: Season) -> str:
    return reverse("admin:league", args=[season.league.slug]) + f"?season={season.number}"


def first(request: HttpRequest, slug: str) -> HttpResponse:
    league = find_league(request, slug)
    if latest := league.seasons.last():
        return redirect("admin:league_close", slug, latest.number)
    teams = [TeamPlan(team.name) for team in league.teams.filter(quit_at=None)]
    proposed = [DivisionPlan(_("Division %d") % 1, teams)] if teams else []
    form = SeasonForm(request.POST or None, league, proposed=proposed)
    if form.is_valid():
        by = organizer(request)
        try:
            made = create_season(league=league, terms=form.terms(), divisions=form.divisions, by=by)
            return _opened(request, made)
        except Refusal as refusal:
            form.show(refusal)
    return render_league(request, league, "first_season", {"form": form})


def close(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    league, by = find_league(request, slug), organizer(request)
    season = get_object_or_404(league.seasons, number=number)
    later = league.seasons.filter(number__gt=number).first()
    if later and season.closed_at:
        messages.info(request, _("The next season, %s, has been made already.") % later.name)
        return redirect(address_of(later))
    if "only_close" in request.POST:
        with refusals_shown(request):
            close_season(season=season, by=by)
            messages.success(request, _("%s is closed.") % season.name)
        return redirect(address_of(season))
    proposed = proposal(season)
    form = SeasonForm(request.POST or None, league, after=season, proposed=proposed)
    if form.is_valid():
        try:
            made = close_season(
                season=season, following=form.terms(), divisions=form.divisions, by=by
            )
            return _opened(request, made or season)
        except Refusal as refusal:
            form.show(refusal)
    context = {
        "season": season,
        "later": later,
        "form": form,
        "obstacle": why_not_closable(season),
        "tables": tables_of(season),
    }
    return render_league(request, league, "close", context)


def _opened(request: HttpRequest, season: Season) -> HttpResponse:
    messages.success(request, _("%s is made, with all its fixtures.") % season.name)
    return redirect(address_of(season))
