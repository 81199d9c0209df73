"""Private links for people who need be in no tournament: reserves, substitutes and climbers."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.desk.circuit.editing import posted
from tournaments.desk.setup.links import PAGE_SIZE, LinkRow
from tournaments.desk.shell import organizer, refusals_shown
from tournaments.hall.network import phone_url
from tournaments.players.links import issue_links, replace_link
from tournaments.players.models import Club, Player


def links_of(
    request: HttpRequest, club: Club, players: Iterable[tuple[Player, str]]
) -> dict[str, Any]:
    """The context of `desk/circuit/links.html`, for each (player, where they play)."""
    people = {player: where for player, where in players if not player.is_bot}
    ids = [player.pk for player in people]
    tokens = issue_links(club=club, player_ids=ids, by=organizer(request))
    site = phone_url(request, "/").rstrip("/")
    rows = [
        LinkRow(player, where, site + reverse("link", args=[tokens[player.pk]]))
        for player, where in people.items()
        if player.pk in tokens
    ]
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
