"""A player's calendar, at an address that only they know."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from spades_site.pages.own_account import shown_or_posted
from tournaments.hall.network import phone_url
from tournaments.matches.calendar import events_of_player
from tournaments.notices.calendars import calendar_response
from tournaments.notices.choosing import close_feed, feed_of, replace_feed
from tournaments.players.models import Player


@never_cache
@login_required
@shown_or_posted
def calendar(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    own = feed_of(player)
    if request.method == "POST":
        if "close" in request.POST:
            close_feed(player=player)
        else:
            replace_feed(player=player)
        if own:
            messages.success(request, _("The old address has stopped working."))
        return redirect("account-calendar")
    address = phone_url(request, own.get_absolute_url()) if own else ""
    context = {"address": address, "subscription": f"webcal:{address.partition(':')[2]}"}
    return render(request, "pages/notices/calendar.html", context)


@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    player = get_object_or_404(Player, feed__token=token, is_active=True)
    name = _("Spades: %s") % player.name
    return calendar_response(request, name=name, events=events_of_player(player))
