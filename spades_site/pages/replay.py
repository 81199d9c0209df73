"""Looking back at a finished game: its replay and review, and its record as a file."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gameplay import rules as engine
from gameplay.games import selectors, store
from gameplay.games.models import Game
from gameplay.games.records import game_record
from gameplay.games.replaying import moments
from gameplay.games.reviews import game_review
from gameplay.rules.public import as_json
from tournaments.matches.watching import GameAccess, game_access


@require_safe
@never_cache
def replay(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game, access = _visible_game(request, game_id)
    if game.status != Game.Status.FINISHED:
        return _closed(request, game, access)
    snapshot = store.load(game.pk)
    numbers = [str(number) for number in range(1, snapshot.hand_number + 1)]
    hand = request.GET.get("hand", "1")
    if numbers and hand not in numbers:
        raise Http404
    steps = moments(game, int(hand)) if numbers else []
    view = selectors.view_for(snapshot, request.user)
    context = {
        "game": game,
        "access": access,
        "rules_headline": engine.headline(snapshot.setup.rules),
        "view": view,
        "numbers": numbers,
        "hand": hand,
        "next_hand": int(hand) + 1 if hand in numbers[:-1] else None,
        "steps": steps,
        "data": {"view": view, "moments": as_json(tuple(steps)), "review": game_review(game)},
    }
    return render(request, "pages/replay.html", context)


@require_safe
@never_cache
def download(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game, access = _visible_game(request, game_id)
    if game.status != Game.Status.FINISHED:
        return _closed(request, game, access)
    headers = {"Content-Disposition": f'attachment; filename="spades-{game.pk}.json"'}
    return JsonResponse(game_record(game, reveal_seed=access.seed), headers=headers)


def _visible_game(request: HttpRequest, game_id: UUID) -> tuple[Game, GameAccess]:
    game = get_object_or_404(Game, pk=game_id)
    access = game_access(game, request.user)
    if not access.watch:
        raise Http404
    return game, access


def _closed(request: HttpRequest, game: Game, access: GameAccess) -> HttpResponse:
    context = {"game": game, "access": access}
    return render(request, "pages/replay/closed.html", context, status=409)


urlpatterns = [
    path("games/<uuid:game_id>/replay/", replay, name="replay"),
    path("games/<uuid:game_id>/record.json", download, name="record"),
]
