"""Merging a player who was entered twice."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.desk.shell import organizer, refusals_shown, render_page, tournament_page
from tournaments.events.merging import likely_duplicates, merge_players
from tournaments.events.models import Tournament
from tournaments.players.links import wards_of
from tournaments.players.models import Player
from tournaments.players.name_keys import sort_key

SUGGESTIONS = 20


class MergeForm(forms.Form):
    duplicate = forms.TypedChoiceField(
        label=_("The extra one, to be merged away"),
        help_text=_("Only someone whom the club entered, and who has no account."),
        coerce=int,
    )
    keep = forms.TypedChoiceField(label=_("The one to keep"), coerce=int)

    def __init__(self, data: QueryDict | None, tournament: Tournament) -> None:
        super().__init__(data)
        self.players: dict[int, Player] = {}
        self.labels: dict[int, str] = {}
        teams = dict(tournament.places.values_list("player", "entry__name"))
        alone = tournament.waiting.values_list("player", flat=True)
        teams |= dict.fromkeys(alone, str(_("no partner yet")))
        members = tournament.club.memberships.select_related("player")
        for member in sorted(members, key=lambda each: sort_key(each.player.name)):
            player = self.players[member.player_id] = member.player
            account = player.username and f"@{player.username}"
            team = teams.get(player.pk, _("not entered"))
            details = filter(None, [player.name, account, member.email or member.phone, str(team)])
            self.labels[player.pk] = " · ".join(details)
        wards = set(wards_of(tournament.club).values_list("pk", flat=True))
        for name, offered in (("duplicate", wards), ("keep", set(self.labels))):
            choices = [(pk, label) for pk, label in self.labels.items() if pk in offered]
            self.fields[name].choices = [("", ""), *choices]  # type: ignore[attr-defined]


@tournament_page
def merge(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = MergeForm(request.POST if request.method == "POST" else None, tournament)
    if form.is_valid():
        with refusals_shown(request, form):
            chosen = {name: form.players[pk] for name, pk in form.cleaned_data.items()}
            kept = merge_players(club=tournament.club, by=organizer(request), **chosen)
            messages.success(request, _("Merged them into %s.") % kept.name)
            return redirect("admin:desk_door", tournament.pk)
    suggestions = [
        [(player.pk, form.labels[player.pk]) for player in pair]
        for pair in likely_duplicates(tournament)[:SUGGESTIONS]
    ]
    context, title = {"form": form, "suggestions": suggestions}, _("Merge a player entered twice")
    return render_page(
        request, tournament, "desk/door/merge.html", context, tab="door", title=title
    )
