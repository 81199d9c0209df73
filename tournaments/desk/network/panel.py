from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from tournaments.desk.shell import page_for
from tournaments.events.models import Tournament
from tournaments.events.qr import qr_svg
from tournaments.hall.network import reach_of
from tournaments.hall.phones import REMEMBERED_MINUTES, is_in_a_room, phones_seen
from tournaments.players.roles import Power


def panel_context(request: HttpRequest, tournament: Tournament) -> dict[str, object]:
    """Empty on a hosted site."""
    if not is_in_a_room(request):
        return {}
    reach = reach_of(request)
    return {
        "tournament": tournament,
        "reach": reach,
        "code": qr_svg(f"{reach.origins[0]}/") if reach.origins else "",
        "phones": phones_seen(),
        "minutes": REMEMBERED_MINUTES,
    }


@page_for(Power.SEE_EVENTS)
@require_safe
def phones(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return render(request, "desk/network/status.html", panel_context(request, tournament))


urlpatterns = [path("<int:pk>/phones/", phones, name="desk_phones")]
