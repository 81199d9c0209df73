"""The expert bot's opinions: a hint in a practice game, and the review of a finished one."""

from uuid import UUID

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from api.analysis_shapes import HintSerializer, ReviewSerializer, ThinkingSerializer
from api.games import TAG, visible_game
from api.routes import Route, operation
from gameplay.games import services
from gameplay.games.hinting import ask_for_hint
from gameplay.games.models import Review
from gameplay.games.reviews import game_review

_ASK_AGAIN = {"Retry-After": "1"}


class Hint(Route):
    @operation(
        TAG, "A hint, in a practice game", answer=HintSerializer, also={202: ThinkingSerializer}
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The answer is 202 while the bot is still thinking: ask again."""
        if hint := ask_for_hint(game=visible_game(request, id), user=request.user):
            return Response(hint)
        return Response({"status": "thinking"}, 202, headers=_ASK_AGAIN)


class GameReview(Route):
    @operation(TAG, "The review of a finished game", answer=ReviewSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Anyone who may watch the game may read it. Its findings come when it is `done`."""
        return Response(game_review(visible_game(request, id)))

    @operation(TAG, "Ask for a review", answer=ReviewSerializer, also={202: ReviewSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """A game is reviewed once. The answer is 202 until that is done."""
        player, game = self.by, visible_game(request, id)
        self.body()
        services.ask_for_review(game=game, by=player)
        review = game_review(game)
        if review["status"] == Review.Status.WORKING:
            return Response(review, 202, headers=_ASK_AGAIN)
        return Response(review)


urlpatterns = [
    path("games/<uuid:id>/hint/", Hint.as_view(), name="game-hint"),
    path("games/<uuid:id>/review/", GameReview.as_view(), name="game-review"),
]
