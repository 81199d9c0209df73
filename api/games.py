"""Online games: making one, sitting, moving, conceding and the record."""

from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.auth import caller
from api.errors import ErrorSerializer
from api.game_shapes import (
    ClaimSerializer,
    FillSerializer,
    GameRecordSerializer,
    GameViewSerializer,
    MoveSerializer,
    NewGameSerializer,
    SitSerializer,
)
from gameplay.games import records, selectors, services
from gameplay.games.models import Game
from gameplay.refusals import NotFound
from tournaments.community.open_tables import require_welcome
from tournaments.community.own_games import start_own_game
from tournaments.matches.watching import game_access


def refusals(*statuses: int) -> dict[int, type[ErrorSerializer]]:
    return dict.fromkeys(statuses, ErrorSerializer)


_VIEW_AFTER_A_WRITE = {200: GameViewSerializer, **refusals(400, 401, 403, 404, 409, 413)}


def visible_game(request: Request, game_id: UUID) -> Game:
    game = Game.objects.filter(pk=game_id).first()
    if game is None or not game_access(game, request.user).watch:
        raise NotFound("There is no such game.")
    return game


class Games(APIView):
    @extend_schema(
        summary="Start a practice or friendly game",
        request=NewGameSerializer,
        responses={201: GameViewSerializer, **refusals(400, 401, 403, 413, 429)},
    )
    def post(self, request: Request) -> Response:
        """It is a practice game unless it has a seat for someone other than the caller."""
        host = caller(request)
        form = NewGameSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        game = start_own_game(by=host, **form.validated_data)
        return Response(selectors.game_view(game, host), 201)


class OneGame(APIView):
    @extend_schema(
        summary="The caller's view of a game",
        responses={200: GameViewSerializer, **refusals(401, 404)},
    )
    def get(self, request: Request, id: UUID) -> Response:
        """Anyone with no seat gets a spectator's view, which shows no hand."""
        return Response(selectors.game_view(visible_game(request, id), request.user))


class Sit(APIView):
    @extend_schema(summary="Sit down", request=SitSerializer, responses=_VIEW_AFTER_A_WRITE)
    def post(self, request: Request, id: UUID) -> Response:
        """Takes the caller's seat, takes it back from a bot, or takes an open one."""
        player, game = caller(request), visible_game(request, id)
        form = SitSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        require_welcome(player, game)
        after = services.sit(game=game, user=player, name=player.name, **form.validated_data)
        return Response(selectors.view_for(after, player))


class Bots(APIView):
    @extend_schema(
        summary="Fill the open seats with bots",
        request=FillSerializer,
        responses=_VIEW_AFTER_A_WRITE,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Only for the person who made the game."""
        player, game = caller(request), visible_game(request, id)
        form = FillSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        after = services.fill_with_bots(game=game, by=player, **form.validated_data)
        return Response(selectors.view_for(after, player))


class Moves(APIView):
    @extend_schema(summary="Make a move", request=MoveSerializer, responses=_VIEW_AFTER_A_WRITE)
    def post(self, request: Request, id: UUID) -> Response:
        """The same move sent again answers 200 and changes nothing."""
        player, game = caller(request), visible_game(request, id)
        form = MoveSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        after = services.move(game_id=game.pk, player_id=player.pk, **form.validated_data)
        return Response(selectors.view_for(after, player))


class Claim(APIView):
    @extend_schema(
        summary="Claim the rest of the tricks",
        request=ClaimSerializer,
        responses=_VIEW_AFTER_A_WRITE,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """When the view has `rest_are_mine`. The server plays the hand out."""
        player, game = caller(request), visible_game(request, id)
        form = ClaimSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        after = services.claim_the_rest(game_id=game.pk, player_id=player.pk, **form.validated_data)
        return Response(selectors.view_for(after, player))


class Concession(APIView):
    @extend_schema(summary="Offer to concede", request=None, responses=_VIEW_AFTER_A_WRITE)
    def post(self, request: Request, id: UUID) -> Response:
        """The caller's side concedes once each of its people has offered."""
        player, game = caller(request), visible_game(request, id)
        return Response(selectors.view_for(services.concede(game=game, user=player), player))

    @extend_schema(summary="Take back an offer to concede", responses=_VIEW_AFTER_A_WRITE)
    def delete(self, request: Request, id: UUID) -> Response:
        player, game = caller(request), visible_game(request, id)
        return Response(selectors.view_for(services.play_on(game=game, user=player), player))


class Record(APIView):
    @extend_schema(
        summary="The record of a finished game",
        responses={200: GameRecordSerializer, **refusals(401, 404, 409)},
    )
    def get(self, request: Request, id: UUID) -> Response:
        game = visible_game(request, id)
        reveal_seed = game_access(game, request.user).seed
        return Response(records.game_record(game, reveal_seed=reveal_seed))


urlpatterns = [
    path("games/", Games.as_view(), name="games"),
    path("games/<uuid:id>/", OneGame.as_view(), name="game"),
    path("games/<uuid:id>/sit/", Sit.as_view(), name="game-sit"),
    path("games/<uuid:id>/bots/", Bots.as_view(), name="game-bots"),
    path("games/<uuid:id>/moves/", Moves.as_view(), name="game-moves"),
    path("games/<uuid:id>/claim/", Claim.as_view(), name="game-claim"),
    path("games/<uuid:id>/concession/", Concession.as_view(), name="game-concession"),
    path("games/<uuid:id>/record/", Record.as_view(), name="game-record"),
]
