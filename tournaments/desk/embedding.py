"""The snippets that put a tournament's standings or draw on another site."""

from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments.desk.shell import page_for, render_page
from tournaments.events.models import Tournament
from tournaments.hall.network import phone_url
from tournaments.players.roles import Power
from tournaments.players.site_address import public_address

SNIPPET = '<iframe src="{}" title="{}" width="100%" height="600" style="border: 0"></iframe>'


@page_for(Power.SEE_EVENTS)
def embed(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    origin, frames = public_address(), []
    for route, title in (("embed-standings", _("Standings")), ("embed-draw", _("Bracket or draw"))):
        here = reverse(route, args=[tournament.slug])
        address = origin + here if origin else phone_url(request, here)
        snippet = format_html(SNIPPET, address, f"{tournament.name}: {title}")
        frames.append({"title": title, "path": here, "snippet": snippet})
    return render_page(
        request, tournament, "desk/embed.html", {"frames": frames}, tab="", title=_("Embed")
    )


urlpatterns = [path("<int:pk>/embed/", require_safe(embed), name="desk_embed")]
