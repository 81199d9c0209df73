from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from tournaments.desk.prints.order import logo_version
from tournaments.desk.projector.slides import slides
from tournaments.desk.shell import page_for
from tournaments.events.models import Tournament
from tournaments.events.qr import qr_svg
from tournaments.hall.clock import read_clock
from tournaments.hall.network import reach_of
from tournaments.players.roles import Power


@page_for(Power.SEE_EVENTS)
@require_safe
def projector(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The page's script asks with the stamp that it has seen, and gets only what is live."""
    reach = reach_of(request)
    announced = tournament.status != Tournament.Status.DRAFT
    address = (
        reach.origins[0] + tournament.get_absolute_url() if reach.origins and announced else ""
    )
    stamp, seen = f"{tournament.revision} {address}".strip(), request.headers.get("Projector-Seen")
    if seen == stamp:
        return HttpResponse(status=204)
    context = {
        "tournament": tournament,
        "stamp": stamp,
        "logo": logo_version(tournament),
        "reach": reach,
        "address": address.partition("://")[2].rstrip("/"),
        "code": qr_svg(address) if address else "",
        "slides": slides(tournament),
        # Last, because slides take time that the clock would otherwise be slow by.
        "clock": read_clock(tournament),
    }
    return render(request, f"desk/projector/{'screen' if seen is None else 'show'}.html", context)


urlpatterns = [path("<int:pk>/projector/", projector, name="desk_projector")]
