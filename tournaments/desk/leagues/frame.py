"""What the admin's pages of one league share: finding it, and its heading and tabs."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django_stubs_ext import StrOrPromise

from tournaments.desk.shell import organizer, render_admin
from tournaments.leagues.models import League
from tournaments.leagues.troubles import troubled


def find_league(request: HttpRequest, slug: str) -> League:
    mine = League.objects.organized_by(organizer(request)).select_related("club")
    return get_object_or_404(mine, slug=slug)


def own_leagues(request: HttpRequest) -> QuerySet[League]:
    """With what a tile says of each."""
    mine = League.objects.organized_by(organizer(request)).select_related("club")
    needy = Exists(troubled().filter(tournament__division__season__league=OuterRef("pk")))
    return mine.annotate(season_count=Count("seasons"), needs_you=needy).order_by("name")


def render_league(
    request: HttpRequest,
    league: League,
    page: str,
    context: Mapping[str, Any],
    *,
    title: StrOrPromise = "",
) -> HttpResponse:
    """Times are shown in the zone of the context's `season`, or else the league's."""
    frame = {"league": league, "league_page": page, **context}
    with timezone.override((context.get("season") or league).time_zone):
        return render_admin(request, f"desk/leagues/{page}.html", frame, title=title or league.name)
