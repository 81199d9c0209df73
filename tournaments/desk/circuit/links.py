"""Private links for people who need be in no tournament: reserves, substitutes and climbers."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.desk.circuit.editing import posted
from tournaments.desk.setup.links import PAGE_SIZE, link_rows
from tournaments.desk.shell import organizer, refusals_shown
from tournaments.players.links import replace_link
from tournaments.players.models import Club, Player


def links_of(
    request: HttpRequest, club: Club, players: Iterable[tuple[Player, str]]
) -> dict[str, Any]:
    """The context of `desk/circuit/links.html`, for each (player, where they play)."""
    rows = [row for row in link_rows(request, club, dict(players).items()) if row.address]
    return {
        "page": Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page")),
        "everyone": "\n".join(f"{row.player.name}: {row.address}" for row in rows),
    }


def replace_posted_link(request: HttpRequest, club: Club) -> HttpResponse:
    members = Player.objects.filter(memberships__club=club)
    with refusals_shown(request):
        player = posted(request, "player", forms.ModelChoiceField(members, label=_("Player")))
        replace_link(club=club, player=player, by=organizer(request))
        messages.success(request, _("%s has a new link. The old one no longer works.") % player)
    return redirect(request.get_full_path())
