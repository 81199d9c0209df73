"""The list of leagues, and creating one or changing its settings."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from gameplay.rules import headline, resolve_rules
from tournaments.desk.leagues.frame import find_league, own_leagues, render_league
from tournaments.desk.rules_form import Start, grouped, starts
from tournaments.desk.shell import organizer, refusals_shown, render_admin
from tournaments.desk.widgets import time_zone_choices
from tournaments.leagues.leagues import (
    SETTINGS,
    create_league,
    delete_league,
    replace_calendar_key,
    update_league,
)
from tournaments.leagues.models import League
from tournaments.players.models import Club, Player


class LeagueForm(forms.Form):
    def __init__(self, request: HttpRequest, league: League) -> None:
        initial = {name: getattr(league, name) for name in SETTINGS}
        super().__init__(request.POST if request.method == "POST" else None, initial=initial)
        self.league, rules = league, resolve_rules(league.rules)
        offered = starts(list(league.club.house_rules.select_related("club")))
        self.starts = {key: start for key, start in offered.items() if start.rules.sides == 2}
        same = (key for key, start in self.starts.items() if start.rules == rules)
        self.initial["rules"] = next(same, "own")
        if self.initial["rules"] == "own":
            self.starts["own"] = Start(_("As now"), headline(rules), "", rules)
        self.fields.update(forms.fields_for_model(League, SETTINGS))
        self.fields["time_zone"] = forms.ChoiceField(
            label=_("Time zone"),
            help_text=_("League night keeps its time on the wall here when the clocks change."),
            choices=time_zone_choices,
        )
        self.fields["rules"] = forms.ChoiceField(
            label=_("Rules"),
            help_text=_("For rules of your own, save a rule set first."),
            choices=grouped(self.starts),
        )
        self.fields["description"].widget.attrs["rows"] = 3
        if league.pk is None:
            del self.fields["slug"]
        self.order_fields(["name", "slug", "venue", "time_zone", "rules", "visibility"])

    def save(self, by: Player) -> League:
        rules = self.starts[self.cleaned_data["rules"]].rules.to_json()
        settings = self.cleaned_data | {"rules": rules}
        if self.league.pk:
            return update_league(league=self.league, by=by, **settings)
        return create_league(club=self.league.club, by=by, **settings)


def leagues(request: HttpRequest) -> HttpResponse:
    context = {
        "leagues": own_leagues(request),
        "clubs": list(Club.objects.organized_by(organizer(request))),
    }
    return render_admin(request, "desk/leagues/list.html", context, title=_("Leagues"))


def add(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club.objects.organized_by(organizer(request)), slug=slug)
    league = League(club=club, time_zone=club.time_zone)
    form = LeagueForm(request, league)
    if form.is_valid():
        with refusals_shown(request, form):
            return redirect("admin:league_season_add", form.save(organizer(request)).slug)
    return render_league(request, league, "settings", {"form": form}, title=_("New league"))


def settings(request: HttpRequest, slug: str) -> HttpResponse:
    league = find_league(request, slug)
    if request.POST.get("do") == "delete":
        with refusals_shown(request):
            delete_league(league=league, by=organizer(request))
            messages.success(request, _("Deleted %s.") % league.name)
            return redirect("admin:leagues")
        return redirect("admin:league_settings", slug)
    if request.POST.get("do") == "replace-key":
        with refusals_shown(request):
            replace_calendar_key(league=league, by=organizer(request))
            messages.success(request, _("The new addresses are on the league's and teams' pages."))
        return redirect("admin:league_settings", slug)
    form = LeagueForm(request, league)
    if form.is_valid():
        with refusals_shown(request, form):
            saved = form.save(organizer(request))
            messages.success(request, _("Saved %s.") % saved.name)
            return redirect("admin:league", saved.slug)
    context = {"form": form, "may_delete": not league.seasons.exists()}
    return render_league(request, league, "settings", context)
