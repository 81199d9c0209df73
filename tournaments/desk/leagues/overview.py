"""A season as it runs: what needs the organizer, one week's fixtures, and moving that night."""

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.desk.leagues.frame import find_league, render_league
from tournaments.desk.leagues.seasons import address_of
from tournaments.desk.leagues.when_form import WhenForm
from tournaments.desk.shell import organizer, refusals_shown
from tournaments.leagues import weeks
from tournaments.leagues.closing import why_not_closable
from tournaments.leagues.fixtures import Fixture, fixtures, in_season
from tournaments.leagues.models import Season
from tournaments.leagues.moving import move_night
from tournaments.leagues.no_shows import pending_claims
from tournaments.leagues.seasons import delete_season, season_called
from tournaments.matches.dated import OVERDUE
from tournaments.matches.models import Match, Result

TROUBLES_SHOWN = 20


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
    night = weeks.week_called(nights, request.GET.get("week", ""))
    form = WhenForm(request.POST if asked == "move" else None, season, night.starts_at)
    if form.is_valid():
        with refusals_shown(request, form):
            move_night(night=night, starts_at=form.cleaned_data["starts_at"], by=by)
            messages.success(request, _("%s is moved, and its players will be told.") % night)
            return redirect(f"{address_of(season)}&week={night.number}")
    results = Result.objects.filter(match__tournament__division__season=season)
    context = {
        "seasons": seasons,
        "season": season,
        "is_latest": season == seasons[-1],
        "obstacle": why_not_closable(season),
        "may_delete": season == seasons[-1] and not results.exists(),
        "divisions": season.divisions.select_related("tournament"),
        "troubles": _troubles(season),
        "nights": nights,
        "night": night,
        "fixtures": fixtures(weeks.in_week(night)),
        "form": form,
    }
    return render_league(request, league, "overview", context)


def _troubles(season: Season) -> list[tuple[Fixture, str]]:
    claims = pending_claims().filter(team__league=season.league_id)
    ids = set(claims.values_list("match", flat=True))
    overdue = Q(status__in=Match.OPEN, starts_at__lt=timezone.now() - OVERDUE)
    found = in_season(season).filter(Q(pk__in=ids) | Q(status=Match.Status.DISPUTED) | overdue)
    words = {
        Match.Status.DISPUTED.value: _("Its result is disputed"),
        Match.Status.REPORTED.value: _("Its result is not confirmed"),
    }
    return [
        (each, _("A no-show is claimed"))
        if each.id in ids
        else (each, words.get(each.match.status, _("It has no result")))
        for each in fixtures(found[:TROUBLES_SHOWN])
    ]
