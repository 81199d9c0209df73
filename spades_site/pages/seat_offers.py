"""Taking a no-show's seat as a substitute."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from gameplay.refusals import Refusal
from tournaments.matches.models import SeatOffer
from tournaments.matches.online.offers import offers_for, take_seat
from tournaments.players.models import Player, Visitor

OFFERS_SHOWN = 4


def offers_shown(visitor: Visitor, club: str, event: str) -> list[SeatOffer]:
    """Those of one club or one event, by its slug, or with neither of any."""
    found = offers_for(visitor)
    if club:
        found = found.filter(match_game__match__tournament__club__slug=club)
    if event:
        found = found.filter(match_game__match__tournament__slug=event)
    return list(found[:OFFERS_SHOWN])


@require_safe
@never_cache
def offers(request: HttpRequest) -> HttpResponse:
    """The part of a page that it asks for again every few seconds."""
    club, event = (request.GET.get(name, "").replace("\0", "") for name in ("club", "event"))
    context = {"offers": offers_shown(request.user, club, event)}
    return render(request, "pages/match_day/offer_list.html", context)


@require_POST
@login_required(redirect_field_name=None)
def take(request: HttpRequest, offer_id: int) -> HttpResponse:
    assert isinstance(request.user, Player)
    try:
        link = take_seat(offer_id=offer_id, by=request.user)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return redirect("home")
    return redirect("table", link.game_id)


urlpatterns = [
    path("seat-offers/", offers, name="seat-offers"),
    path("seat-offers/<int:offer_id>/", take, name="take-seat"),
]
