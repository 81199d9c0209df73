"""A player's record, and a club's whole list of ratings."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from spades_site.pages.rating_chart import Chart, chart_of
from tournaments.players.models import Club
from tournaments.ratings.boards import rating_board
from tournaments.ratings.records import PlayerRecord, played_matches
from tournaments.ratings.scale import MATCHES_TO_SETTLE, points_of
from tournaments.ratings.visibility import players_seen_by

MATCHES_A_PAGE, EVENTS_SHOWN, RATINGS_A_PAGE = 10, 8, 100


@require_safe
@never_cache
def player(request: HttpRequest, pk: int) -> HttpResponse:
    visitor = request.user
    found = get_object_or_404(players_seen_by(visitor), pk=pk)
    record = PlayerRecord(found, visitor)
    ratings = record.ratings()
    asked = [each for each in ratings if each.club.slug == request.GET.get("club")]
    rating = next(iter(asked or ratings), None)
    page = Paginator(record.latest(), MATCHES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "player": found,
        "ratings": ratings,
        "rating": rating,
        "chart": rating and _chart(PlayerRecord(found, visitor, rating.club)),
        "matches_to_settle": MATCHES_TO_SETTLE,
        "figures": record.figures(),
        "partners": record.partners(),
        "page": page,
        "matches": played_matches(list(page)),
        "events": record.events(EVENTS_SHOWN),
    }
    return render(request, "pages/player/player.html", context)


@require_safe
@never_cache
def club_ratings(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    pages = Paginator(rating_board(club, request.user), RATINGS_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    context = {"club": club, "page": page, "matches_to_settle": MATCHES_TO_SETTLE}
    return render(request, "pages/player/club_ratings.html", context)


def _chart(record: PlayerRecord) -> Chart | None:
    rows: list[Any] = list(record.history().values_list("at", "mu", "change"))
    if not rows:
        return None
    history = [(at, points_of(mu)) for at, mu, _change in rows]
    return chart_of(history, before=history[0][1] - rows[0][2])


urlpatterns = [
    path("players/<int:pk>/", player, name="player"),
    path("c/<slug:slug>/ratings/", club_ratings, name="club-ratings"),
]
