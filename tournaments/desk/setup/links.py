"""Handing out the private links by which players without an account sign in."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import content_disposition_header, urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.desk.shell import (
    organizer,
    refusals_shown,
    render_page,
    searched_for,
    tournament_page,
)
from tournaments.events.models import Tournament
from tournaments.events.roster.export import CONTENT_TYPES, write_table
from tournaments.hall.network import phone_url
from tournaments.players.links import issue_links, replace_link
from tournaments.players.models import Club, Player
from tournaments.players.name_keys import name_key

PAGE_SIZE = 100


class LinkRow(NamedTuple):
    """`address` is empty for someone who signs in with an account."""

    player: Player
    team: str
    address: str


def link_rows(
    request: HttpRequest, club: Club, players: Iterable[tuple[Player, str]]
) -> list[LinkRow]:
    """For each (player, team name) that is a person."""
    people = [(player, team) for player, team in players if not player.is_bot]
    ids = [player.pk for player, _team in people]
    tokens = issue_links(club=club, player_ids=ids, by=organizer(request))
    site = phone_url(request, "/").rstrip("/")
    addresses = {pk: site + reverse("link", args=[token]) for pk, token in tokens.items()}
    return [LinkRow(player, team, addresses.get(player.pk, "")) for player, team in people]


@tournament_page
def links(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    rows, search = _all_rows(request, tournament), searched_for(request)
    found = [row for row in rows if name_key(search) in name_key(f"{row.player.name} {row.team}")]
    context = {
        "page": Paginator(found, PAGE_SIZE).get_page(request.GET.get("page")),
        "search": search,
        "everyone": "\n".join(f"{row.player.name}: {row.address}" for row in rows if row.address),
    }
    title = _("Players' links")
    template = "desk/setup/links.html"
    return render_page(request, tournament, template, context, tab="entries", title=title)


@tournament_page
def download_links(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    emails = dict(tournament.club.memberships.values_list("player_id", "email"))
    table = [[_("Player"), _("Team"), _("Email"), _("Link")]] + [
        [row.player.name, row.team, emails.get(row.player.pk, ""), row.address]
        for row in _all_rows(request, tournament)
    ]
    disposition = content_disposition_header(True, f"{tournament.slug}-links.csv") or ""
    return HttpResponse(
        write_table(table, "csv"),
        content_type=CONTENT_TYPES["csv"],
        headers={"Content-Disposition": disposition},
    )


@tournament_page
@require_POST
def new_link(request: HttpRequest, tournament: Tournament, player_pk: int) -> HttpResponse:
    player = get_object_or_404(Player, memberships__club=tournament.club, pk=player_pk)
    with refusals_shown(request):
        replace_link(club=tournament.club, player=player, by=organizer(request))
        messages.success(request, _("%s has a new link. The old one no longer works.") % player)
    page = reverse("admin:desk_links", args=[tournament.pk])
    return redirect(f"{page}?{urlencode({'q': player.name})}")


def _all_rows(request: HttpRequest, tournament: Tournament) -> list[LinkRow]:
    places = tournament.places.select_related("player", "entry").order_by("entry_id", "position")
    alone = tournament.waiting.select_related("player")
    players = [(p.player, p.entry.name) for p in places] + [(line.player, "") for line in alone]
    substitutes = Player.objects.filter(substitutions__match__tournament=tournament).exclude(
        pk__in=tournament.places.values("player")
    )
    players += [(player, _("Substitute")) for player in substitutes.distinct().order_by("pk")]
    return link_rows(request, tournament.club, players)
