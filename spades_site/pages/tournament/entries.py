"""Who has entered, and resting one's own entry in open play."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from gameplay.refusals import Refusal
from spades_site.pages.tournament.visit import Visit, tournament_page
from tournaments.events.models import Entry, Place
from tournaments.matches.field import set_resting
from tournaments.players.models import NAME_LENGTH

ENTRIES_A_PAGE = 96


@tournament_page
def entries(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    found, waiting = tournament.entries.all(), tournament.waiting.select_related("player")
    waiting = waiting.filter(status=Entry.Status.ACTIVE)
    search = visit.request.GET.get("q", "").replace("\0", "").strip()[:NAME_LENGTH]
    if search:
        places = Place.objects.filter(tournament=tournament, player__name__icontains=search)
        found = found.filter(Q(name__icontains=search) | Q(pk__in=places.values("entry")))
        waiting = waiting.filter(player__name__icontains=search)
    ids = list(found.values_list("pk", flat=True))
    page = visit.page(ids, ENTRIES_A_PAGE, lambda pk: pk == visit.team)
    shown = tournament.entries.filter(pk__in=page.object_list).prefetch_related("places__player")
    context = {"page": page, "entries": shown, "waiting": waiting, "search": search}
    return visit.render("entries", context)


@tournament_page
def rest(visit: Visit) -> HttpResponse:
    if visit.player is None or visit.own_entry is None:
        raise PermissionDenied
    resting = visit.request.POST.get("resting") == "yes"
    try:
        set_resting(entry=visit.own_entry, resting=resting, by=visit.player)
    except Refusal as refusal:
        messages.error(visit.request, refusal.detail)
    else:
        done = _("You are resting.") if resting else _("You are back in the queue.")
        messages.success(visit.request, done)
    return redirect("tournament-draw", visit.tournament.slug)
