"""Sanctions: the list, lifting one, and imposing one with no report."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tournaments.community.moderating import sanctionable_by, sanctions_for
from tournaments.desk.moderation.forms import RulingForm
from tournaments.desk.shell import organizer, refusals_shown, render_admin, searched_for
from tournaments.players.models import Club
from tournaments.players.sanctions import impose_sanction, lift_sanction

SANCTIONS_A_PAGE = 50
PLAYERS_FOUND = 20


@require_safe
def sanctions(request: HttpRequest) -> HttpResponse:
    by, name = organizer(request), searched_for(request)
    clubs = list(Club.objects.organized_by(by))
    club = next((each for each in clubs if each.slug == request.GET.get("club")), None)
    found = []
    if name and club:
        named = Q(name__icontains=name) | Q(username=name.lower())
        found = list(sanctionable_by(club).filter(named).order_by("name", "id")[:PLAYERS_FOUND])
    mine = sanctions_for(by)
    ended = "ended" in request.GET
    shown = mine.exclude(pk__in=mine.in_force()) if ended else mine.in_force()
    context = {
        "tab": "sanctions",
        "page": Paginator(shown, SANCTIONS_A_PAGE).get_page(request.GET.get("page")),
        "ended": ended,
        "clubs": clubs,
        "club": club,
        "name": name,
        "found": found,
    }
    return render_admin(request, "desk/moderation/sanctions.html", context, title=_("Sanctions"))


@require_http_methods(["GET", "HEAD", "POST"])
def impose(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    by = organizer(request)
    club = get_object_or_404(Club.objects.organized_by(by), slug=slug)
    player = get_object_or_404(sanctionable_by(club), pk=player_id)
    form = RulingForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_shown(request, form):
            sanction = impose_sanction(club=club, player=player, by=by, **form.cleaned_data)
            messages.success(request, f"{sanction}.")
            return redirect("admin:moderation_sanctions")
    earlier = sanctions_for(by).filter(club=club, player=player)
    context = {"form": form, "club": club, "player": player, "sanctions": earlier}
    return render_admin(request, "desk/moderation/impose.html", context, title=_("Sanction"))


@require_POST
def lift(request: HttpRequest, pk: int) -> HttpResponse:
    sanction = get_object_or_404(sanctions_for(organizer(request)), pk=pk)
    with refusals_shown(request):
        lift_sanction(sanction=sanction, by=organizer(request))
        messages.success(request, _("The sanction on %s is lifted.") % sanction.player.name)
    return redirect("admin:moderation_sanctions")
