"""The table, and the page that starts a game outside any event."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from gameplay import bots
from gameplay import rules as engine
from gameplay.games import selectors, services, store
from gameplay.games.models import STAND_IN_LEVEL, Game
from gameplay.refusals import Invalid, Refusal
from spades_site.pages.play_form import PlayForm
from tournaments.community.limits import count_guest
from tournaments.community.open_tables import require_welcome
from tournaments.community.own_games import start_own_game
from tournaments.events.registration import is_known
from tournaments.hall.network import phone_url
from tournaments.matches.watching import game_access
from tournaments.players.accounts import create_guest
from tournaments.players.models import Player
from tournaments.privacy.renaming import rename_player

GAMES_LISTED = 5
# In the session: the table that the visitor has just asked to sit at, and need not ask again.
CHOSEN_TABLE = "chosen_table"


@require_safe
@never_cache
@ensure_csrf_cookie
def table(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = get_object_or_404(Game, pk=game_id)
    access = game_access(game, request.user)
    snapshot = store.load(game.pk)
    seat = snapshot.seat_of(request.user.pk)
    if (
        request.user.is_authenticated
        and seat is None
        and request.user.pk in snapshot.replaced_players
    ):
        messages.warning(request, _("Your seat at this table has been given to someone else."))
        if not access.watch:
            return redirect("home")
    if not access.watch:
        raise Http404
    has_room = not snapshot.is_over and any(each.is_open for each in snapshot.seats)
    is_host = game.host_id is not None and game.host_id == request.user.pk
    context = {
        "game_id": game.pk,
        "initial_view": selectors.view_for(snapshot, request.user),
        "title": access.title,
        "subtitle": access.subtitle,
        "back_url": access.back_url,
        "back_label": access.back_label,
        "rules_sections": engine.describe(snapshot.setup.rules),
        "rules_headline": engine.headline(snapshot.setup.rules),
        "invite_url": phone_url(request, request.path) if has_room else None,
        "can_join": has_room and seat is None,
        "asks_name": _asks_name(request),
        "sits_at_once": request.session.pop(CHOSEN_TABLE, None) == str(game.pk),
        "join_url": reverse("table-join", args=[game.pk]),
        "fill_url": reverse("table-fill", args=[game.pk]) if has_room and is_host else None,
        "bot_levels": bots.LEVELS,
    }
    return render(request, "pages/table.html", context)


@require_POST
def join(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = _visible_game(request, game_id)
    try:
        seat = _chosen_seat(request)
        with transaction.atomic():
            player = _player_or_guest(request, request.POST.get("name", ""))
            require_welcome(player, game)
            services.join(game=game, user=player, name=player.name, seat=seat)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    else:
        _show_in(request, player, game)
    return redirect("table", game.pk)


@require_POST
def fill(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = _visible_game(request, game_id)
    level = request.POST.get("level", STAND_IN_LEVEL)
    try:
        services.fill_with_bots(game=game, by=request.user, level=level)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    return redirect("table", game.pk)


@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest) -> HttpResponse:
    posted = request.method == "POST"
    form = PlayForm(request.POST if posted else None, preset=request.GET.get("preset"))
    status = 400 if posted else 200
    if posted and form.is_valid():
        try:
            with transaction.atomic():
                player = _player_or_guest(request, form.cleaned_data["name"])
                rules = {"preset": form.cleaned_data["preset"]}
                game = start_own_game(rules=rules, seats=form.seats(player), by=player)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
            status = refusal.status
        else:
            _show_in(request, player, game)
            return redirect("table", game.pk)
    games = selectors.open_games_of(request.user).prefetch_related("seats")[:GAMES_LISTED]
    context = {"form": form, "open_games": games, "asks_name": _asks_name(request)}
    if request.user.is_authenticated:
        form.initial["name"] = request.user.name
    return render(request, "pages/play.html", context, status=status)


def _visible_game(request: HttpRequest, game_id: UUID) -> Game:
    game = get_object_or_404(Game, pk=game_id)
    if not game_access(game, request.user).watch:
        raise Http404
    return game


def _chosen_seat(request: HttpRequest) -> int | None:
    try:
        return int(seat) if (seat := request.POST.get("seat")) else None
    except ValueError:
        raise Invalid(_("Choose one of the open seats.")) from None


def _asks_name(request: HttpRequest) -> bool:
    """A guest is asked again, since their first game may have begun without the question."""
    return not (isinstance(request.user, Player) and is_known(request.user))


def _player_or_guest(request: HttpRequest, name: str) -> Player:
    if isinstance(request.user, Player):
        if _asks_name(request) and request.POST.get("name", "").strip():
            rename_player(player=request.user, name=name)
        return request.user
    count_guest(request.META.get("REMOTE_ADDR", ""))
    return create_guest(name=name)


def _show_in(request: HttpRequest, player: Player, game: Game) -> None:
    if not request.user.is_authenticated:
        login(request, player)
    request.session[CHOSEN_TABLE] = str(game.pk)


urlpatterns = [
    path("play/", play, name="play"),
    path("games/<uuid:game_id>/", table, name="table"),
    path("games/<uuid:game_id>/join/", join, name="table-join"),
    path("games/<uuid:game_id>/fill/", fill, name="table-fill"),
]
