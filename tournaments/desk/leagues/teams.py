"""A league's teams and its pool of substitutes. A squad is changed on its team's own page."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.desk.circuit.editing import posted
from tournaments.desk.circuit.links import links_of, replace_posted_link
from tournaments.desk.leagues.frame import find_league, render_league
from tournaments.desk.leagues.typed_teams import read_players
from tournaments.desk.shell import organizer, refusals_shown
from tournaments.events.people import Who
from tournaments.leagues.models import League
from tournaments.leagues.pool import join_pool, leave_pool
from tournaments.leagues.teams import TeamPlan, add_team, quit_league, with_squad
from tournaments.players.models import NAME_LENGTH


class PlayersField(forms.CharField):
    def clean(self, value: str | None) -> list[Who]:
        return read_players(super().clean(value))


class TeamForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH, required=False)
    players = PlayersField(
        label=_("Players"),
        help_text=_("Names, or @ and a username, with commas. Regulars first, then any reserves."),
    )


class PoolForm(forms.Form):
    people = PlayersField(
        label=_("Put people in it"),
        help_text=_("Names, or @ and a username, with commas. They must sign in to take a seat."),
    )


def teams(request: HttpRequest, slug: str) -> HttpResponse:
    league, by, asked = find_league(request, slug), organizer(request), request.POST.get("do")
    if asked in ("quit", "annul", "leave-pool"):
        with refusals_shown(request):
            _take_out(request, league, asked)
        return redirect(request.path)
    team_form = TeamForm(request.POST if asked == "add" else None)
    pool_form = PoolForm(request.POST if asked == "pool" else None)
    if team_form.is_valid():
        with refusals_shown(request, team_form):
            team = add_team(league=league, plan=TeamPlan(**team_form.cleaned_data), by=by)
            messages.success(request, _("%s plays from the next season.") % team.name)
            return redirect(request.path)
    if pool_form.is_valid():
        with refusals_shown(request, pool_form), transaction.atomic():
            for who in pool_form.cleaned_data["people"]:
                join_pool(league=league, who=who, by=by)
            return redirect(request.path)
    context = {
        "teams": league.teams.prefetch_related(with_squad()),
        "pool": league.pool.select_related("player"),
        "team_form": team_form,
        "pool_form": pool_form,
    }
    return render_league(request, league, "teams", context)


def links(request: HttpRequest, slug: str) -> HttpResponse:
    league = find_league(request, slug)
    if request.method == "POST":
        return replace_posted_link(request, league.club)
    playing = league.teams.filter(quit_at=None).prefetch_related(with_squad())
    people = [(player, team.name) for team in playing for player in team.players]
    in_a_squad = {player for player, _team in people}
    pool = league.pool.exclude(player__in=in_a_squad).select_related("player")
    people += [(member.player, str(_("Pool of substitutes"))) for member in pool]
    return render_league(request, league, "links", links_of(request, league.club, people))


def _take_out(request: HttpRequest, league: League, asked: str) -> None:
    by = organizer(request)
    if asked == "leave-pool":
        member = posted(request, "member", forms.ModelChoiceField(league.pool, label=_("Player")))
        leave_pool(league=league, player_id=member.player_id, by=by)
        return
    team = posted(request, "team", forms.ModelChoiceField(league.teams, label=_("Team")))
    quit_league(team=team, annul=asked == "annul", by=by)
    messages.success(request, _("%s has left the league.") % team.name)
