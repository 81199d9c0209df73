"""The Door tab: everyone who is expected, and adding a walk-in."""

from collections.abc import Mapping
from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from tournaments.desk.shell import organizer, page_for, refusals_shown, render_page
from tournaments.events.entries import with_players
from tournaments.events.models import Entry, Party, Tournament, WaitingPlayer
from tournaments.events.people import Who
from tournaments.matches.field import add_walk_in
from tournaments.players.models import NAME_LENGTH
from tournaments.players.name_keys import sort_key
from tournaments.players.roles import Power


@dataclass(frozen=True)
class Line:
    party: Party
    # Any of its players stands for it in a request.
    player_id: int
    names: list[str]

    @classmethod
    def of(cls, party: Party) -> "Line":
        players = party.players
        return cls(party, players[0].pk, [player.name for player in players])

    @property
    def alone(self) -> bool:
        return isinstance(self.party, WaitingPlayer)

    @property
    def shows_names(self) -> bool:
        return self.party.name != " & ".join(self.names)


class WalkInForm(forms.Form):
    first = forms.CharField(
        label=_("Player"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"placeholder": _("Name, or @username"), "autocomplete": "off"}),
    )
    second = forms.CharField(
        label=_("Partner"),
        max_length=NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"placeholder": _("Empty if alone"), "autocomplete": "off"}),
    )
    name = forms.CharField(
        label=_("Team name"),
        max_length=NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"placeholder": _("Optional"), "autocomplete": "off"}),
    )
    paid = forms.BooleanField(label=_("Paid"), required=False)

    def __init__(self, data: QueryDict | None, tournament: Tournament) -> None:
        super().__init__(data)
        if tournament.team_size == 1:
            del self.fields["second"], self.fields["name"]

    def people(self) -> list[Who]:
        typed = filter(None, [self.cleaned_data["first"], self.cleaned_data.get("second")])
        return [Who(username=text[1:]) if text[0] == "@" else Who(name=text) for text in typed]


@page_for(Power.WORK_DOOR)
def door(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = WalkInForm(request.POST if request.method == "POST" else None, tournament)
    if form.is_valid():
        with refusals_shown(request, form):
            party = add_walk_in(
                tournament=tournament,
                people=form.people(),
                name=form.cleaned_data.get("name", ""),
                paid=form.cleaned_data["paid"],
                by=organizer(request),
            )
            messages.success(request, _("Added and checked in %s.") % party.name)
            return redirect("admin:desk_door", tournament.pk)
    context = {"form": form, **_everyone(tournament)}
    template = "desk/door/door.html"
    return render_page(request, tournament, template, context, tab="door", title=_("Door"))


@page_for(Power.WORK_DOOR)
@require_safe
def refresh(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The parts of the page that change, unless the page has seen this revision."""
    if request.GET.get("seen") == str(tournament.revision):
        return HttpResponse(status=204)
    context = {"tournament": tournament, **_everyone(tournament)}
    return render(request, "desk/door/changes.html", context)


def _everyone(tournament: Tournament) -> Mapping[str, object]:
    found: list[Party] = [
        *tournament.entries.prefetch_related(with_players()),
        *tournament.waiting.select_related("player"),
    ]
    people = [party for party in found if not all(player.is_bot for player in party.players)]
    people.sort(key=lambda party: sort_key(party.name))
    placed = [party for party in people if party.status == Entry.Status.ACTIVE]
    here = sum(party.checked_in_at is not None for party in placed)
    return {
        "lines": [Line.of(party) for party in people],
        "alone": [party for party in placed if isinstance(party, WaitingPlayer)],
        "counts": {
            "here": here,
            "to_come": len(placed) - here,
            "waitlisted": sum(party.status == Entry.Status.WAITLISTED for party in people),
            "unpaid": sum(not party.paid for party in placed),
        },
    }
