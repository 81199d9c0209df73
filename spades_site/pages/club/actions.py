"""What the club page's forms do. Each gives the address to go to next."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from gameplay.refusals import Refusal
from spades_site.pages.club.page import render_club
from tournaments.community import joining, open_tables, wanted
from tournaments.players.models import Club, Player


def club_action(act: Callable[..., str]) -> Callable[..., HttpResponse]:
    """Turn `act(request, club, player, ...)` into a view for a route with `<slug:slug>`."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        club = get_object_or_404(Club, slug=slug)
        if not isinstance(request.user, Player):
            return redirect_to_login(_page(club))
        try:
            return redirect(act(request, club, request.user, **kwargs))
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            return render_club(request, slug, status=refusal.status)

    return view


def _page(club: Club, part: str = "") -> str:
    return reverse("club", args=[club.slug], fragment=part or None)


@club_action
def join(request: HttpRequest, club: Club, player: Player) -> str:
    joining.join_club(club=club, player=player)
    messages.success(request, _("Welcome to %s.") % club.name)
    return _page(club)


@club_action
def leave(request: HttpRequest, club: Club, player: Player) -> str:
    joining.leave_club(club=club, player=player)
    messages.success(request, _("You have left %s.") % club.name)
    return _page(club)


@club_action
def open_table(request: HttpRequest, club: Club, player: Player) -> str:
    preset = request.POST.get("preset", "standard")
    table = open_tables.open_club_table(club=club, preset=preset, by=player)
    return reverse("table", args=[table.game_id])


@club_action
def close_table(request: HttpRequest, club: Club, player: Player, game_id: UUID) -> str:
    open_tables.close_club_table(table=get_object_or_404(club.tables, game=game_id), by=player)
    return _page(club, "tables")


@club_action
def post_wanted(request: HttpRequest, club: Club, player: Player) -> str:
    typed = {name: request.POST.get(name, "") for name in ("kind", "event", "note")}
    wanted.post_wanted(club=club, by=player, **typed)
    return _page(club, "wanted")


@club_action
def answer_wanted(request: HttpRequest, club: Club, player: Player, pk: int) -> str:
    post = get_object_or_404(wanted.posts_seen_by(club, player), pk=pk)
    wanted.answer_wanted(post=post, by=player, note=request.POST.get("answer", ""))
    return _page(club, f"wanted-{pk}")


@club_action
def close_wanted(request: HttpRequest, club: Club, player: Player, pk: int) -> str:
    post = get_object_or_404(wanted.posts_seen_by(club, player), pk=pk)
    wanted.close_wanted(post=post, by=player)
    return _page(club, "wanted")
