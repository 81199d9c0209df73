from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gameplay.rules import PRESETS
from tournaments.community.calendar import calendar_of
from tournaments.community.joining import clubs_listed_for, clubs_seen_by
from tournaments.community.leaderboards import (
    MATCHES_FOR_A_RATE,
    ROWS_SHOWN,
    Board,
    Period,
    leaderboard,
)
from tournaments.community.models import NOTE_LENGTH, Wanted
from tournaments.community.open_tables import table_cards
from tournaments.community.wanted import wanted_board
from tournaments.players.clubs import organizes
from tournaments.players.models import Club, Player, Sanction
from tournaments.players.sanctions import explain, gravest_sanction
from tournaments.ratings.boards import rating_board
from tournaments.ratings.scale import MATCHES_TO_SETTLE

CLUBS_A_PAGE = 48
BY_RATING = "rating"


@require_safe
def clubs(request: HttpRequest) -> HttpResponse:
    page = Paginator(clubs_listed_for(request.user), CLUBS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "pages/club/list.html", {"page": page})


@require_safe
@never_cache
def club(request: HttpRequest, slug: str) -> HttpResponse:
    return render_club(request, slug)


@require_safe
@never_cache
def tables(request: HttpRequest, slug: str) -> HttpResponse:
    """The part of the page that it asks for again every few seconds."""
    found = get_object_or_404(Club, slug=slug)
    return render(request, "pages/club/table_list.html", _tables(request, found))


def render_club(request: HttpRequest, slug: str, *, status: int = 200) -> HttpResponse:
    """After a refusal, the page's forms show again what was posted."""
    visitor = request.user
    found = get_object_or_404(clubs_seen_by(visitor), slug=slug)
    sanction = gravest_sanction(visitor, found) if isinstance(visitor, Player) else None
    belongs = vars(found)["joined"] or visitor.is_superuser
    calendar = calendar_of(found, visitor)
    barred = sanction is not None and sanction.kind != Sanction.Kind.MUTE
    context = {
        **_tables(request, found),
        "sanction": sanction and explain(sanction),
        "barred": barred,
        "may_play": belongs and not barred,
        "may_write": belongs and not sanction,
        "presets": PRESETS.values(),
        "calendar": calendar,
        "events_wanting": calendar.running + calendar.coming,
        "wanted": wanted_board(found, visitor),
        "wanted_kinds": Wanted.Kind.choices,
        "note_length": NOTE_LENGTH,
        **_leaders(request, found),
    }
    return render(request, "pages/club/club.html", context, status=status)


def _leaders(request: HttpRequest, found: Club) -> dict[str, object]:
    boards = {**dict(Board.choices), BY_RATING: _("Rating")}
    board = request.GET["board"] if request.GET.get("board") in boards else Board.WINS
    period = request.GET["period"] if request.GET.get("period") in Period.values else Period.MONTH
    chosen = {"board": board, "boards": boards.items(), "period": period, "periods": Period.choices}
    if board == BY_RATING:
        ratings = rating_board(found, request.user)[:ROWS_SHOWN]
        return {**chosen, "ratings": ratings, "matches_to_settle": MATCHES_TO_SETTLE}
    leaders = leaderboard(found, request.user, board=board, period=period)
    return {**chosen, "leaders": leaders, "matches_for_a_rate": MATCHES_FOR_A_RATE}


def _tables(request: HttpRequest, found: Club) -> dict[str, object]:
    is_organizer = organizes(request.user, found.pk)
    return {"club": found, "tables": table_cards(found), "is_organizer": is_organizer}
