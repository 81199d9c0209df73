"""A tournament's standings and draw with nothing around them, for a frame on another site."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from csp.constants import SELF
from csp.decorators import csp_replace
from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from spades_site.pages.tournament import draw, standings
from spades_site.pages.tournament.visit import Visit, tournament_page
from tournaments.events.models import Tournament


@dataclass
class FramedVisit(Visit):
    """It shows nothing of the visitor, and has no button that acts for them."""

    @property
    def player(self) -> None:
        return None

    def render(self, name: str, context: Any, status: int = 200) -> HttpResponse:
        frame = {
            "frame": "pages/embed.html",
            "whole_page": reverse(f"tournament-{name}", args=[self.tournament.slug]),
            "user": AnonymousUser(),
        }
        return super().render(name, {**context, **frame}, status)


def framed(whole_page: Callable[..., HttpResponse]) -> Callable[..., HttpResponseBase]:
    @tournament_page
    def page(visit: Visit) -> HttpResponse:
        return inspect.unwrap(whole_page)(FramedVisit(visit.request, visit.tournament, visit.stamp))

    @require_safe
    @xframe_options_exempt
    def view(request: HttpRequest, slug: str) -> HttpResponseBase:
        def shown(request: HttpRequest) -> HttpResponse:
            try:
                return page(request, slug)
            except Http404:
                return render(request, "pages/embed_missing.html", status=404)

        # What the visitor sees only because they are signed in stays out of other sites' frames.
        is_own = request.user.is_authenticated and not (
            Tournament.objects.visible_to(AnonymousUser()).filter(slug=slug).exists()
        )
        return csp_replace({"frame-ancestors": [SELF] if is_own else None})(shown)(request)

    return view


urlpatterns = [
    path("standings/", framed(standings.standings), name="embed-standings"),
    path("draw/", framed(draw.draw), name="embed-draw"),
]
