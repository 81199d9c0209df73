"""Every league that a visitor may find."""

from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.leagues.models import League, Season
from tournaments.players.models import Visitor

LEAGUES_A_PAGE = 30


def listed_leagues(visitor: Visitor) -> QuerySet[League]:
    """With what a tile says of each."""
    latest = Season.objects.filter(league=OuterRef("pk")).order_by("-number").values("name")[:1]
    found = League.objects.listed_for(visitor).select_related("club")
    size = Count("teams", filter=Q(teams__quit_at=None))
    return found.annotate(size=size, season_name=Subquery(latest)).order_by("name", "id")


@require_safe
def leagues(request: HttpRequest) -> HttpResponse:
    page = Paginator(listed_leagues(request.user), LEAGUES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "pages/league/list.html", {"page": page})
