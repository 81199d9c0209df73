"""Online games: making one, sitting, moving, conceding and the record."""

from uuid import UUID

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from api.game_shapes import (
    ClaimSerializer,
    FillSerializer,
    GameRecordSerializer,
    MoveSerializer,
    NewGameSerializer,
    OwnGameSerializer,
    SitSerializer,
)
from api.routes import Route, operation
from api.view_shapes import GameViewSerializer
from gameplay.games import records, selectors, services
from gameplay.games.models import Game
from gameplay.refusals import NotFound
from tournaments.community.open_tables import require_welcome
from tournaments.community.own_games import start_own_game
from tournaments.matches.watching import game_access

TAG = "games"
VIEW = GameViewSerializer


def visible_game(request: Request, game_id: UUID) -> Game:
    game = Game.objects.filter(pk=game_id).first()
    if game is None or not game_access(game, request.user).watch:
        raise NotFound("There is no such game.")
    return game


class Games(Route):
    @operation(
        TAG, "Start a practice or friendly game", body=NewGameSerializer, answer=VIEW, status=201
    )
    def post(self, request: Request) -> Response:
        """It is a practice game unless it has a seat for someone other than the caller."""
        host = self.by
        given = self.body(NewGameSerializer)
        game = start_own_game(by=host, **given)
        return Response(selectors.game_view(game, host), 201)


class OwnGames(Route):
    @operation(TAG, "The caller's games that are not over", answer=OwnGameSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Newest first. Games of matches are among them."""
        games = selectors.open_games_of(self.by).prefetch_related("seats")
        return self.page(games, OwnGameSerializer)


class OneGame(Route):
    @operation(TAG, "The caller's view of a game", answer=VIEW)
    def get(self, request: Request, id: UUID) -> Response:
        """Anyone with no seat gets a spectator's view, which shows no hand."""
        return Response(selectors.game_view(visible_game(request, id), request.user))


class Sit(Route):
    @operation(TAG, "Sit down", body=SitSerializer, answer=VIEW)
    def post(self, request: Request, id: UUID) -> Response:
        """Takes the caller's seat, takes it back from a bot, or takes an open one."""
        player, game = self.by, visible_game(request, id)
        given = self.body(SitSerializer)
        require_welcome(player, game)
        after = services.sit(game=game, user=player, name=player.name, **given)
        return Response(selectors.view_for(after, player))


class Bots(Route):
    @operation(TAG, "Fill the open seats with bots", body=FillSerializer, answer=VIEW)
    def post(self, request: Request, id: UUID) -> Response:
        """Only for the person who made the game."""
        player, game = self.by, visible_game(request, id)
        given = self.body(FillSerializer)
        after = services.fill_with_bots(game=game, by=player, **given)
        return Response(selectors.view_for(after, player))


class Moves(Route):
    @operation(TAG, "Make a move", body=MoveSerializer, answer=VIEW)
    def post(self, request: Request, id: UUID) -> Response:
        """The same move sent again answers 200 and changes nothing."""
        player, game = self.by, visible_game(request, id)
        given = self.body(MoveSerializer)
        after = services.move(game_id=game.pk, player_id=player.pk, **given)
        return Response(selectors.view_for(after, player))


class Claim(Route):
    @operation(TAG, "Claim the rest of the tricks", body=ClaimSerializer, answer=VIEW)
    def post(self, request: Request, id: UUID) -> Response:
        """When the view has `rest_are_mine`. The server plays the hand out."""
        player, game = self.by, visible_game(request, id)
        given = self.body(ClaimSerializer)
        after = services.claim_the_rest(game_id=game.pk, player_id=player.pk, **given)
        return Response(selectors.view_for(after, player))


class Concession(Route):
    @operation(TAG, "Offer to concede", answer=VIEW)
    def post(self, request: Request, id: UUID) -> Response:
        """The caller's side concedes once each of its people has offered."""
        player, game = self.by, visible_game(request, id)
        self.body()
        return Response(selectors.view_for(services.concede(game=game, user=player), player))

    @operation(TAG, "Take back an offer to concede", answer=VIEW)
    def delete(self, request: Request, id: UUID) -> Response:
        player, game = self.by, visible_game(request, id)
        return Response(selectors.view_for(services.play_on(game=game, user=player), player))


class Record(Route):
    @operation(TAG, "The record of a finished game", answer=GameRecordSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        game = visible_game(request, id)
        reveal_seed = game_access(game, request.user).seed
        return Response(records.game_record(game, reveal_seed=reveal_seed))


urlpatterns = [
    path("games/", Games.as_view(), name="games"),
    path("me/games/", OwnGames.as_view(), name="my-games"),
    path("games/<uuid:id>/", OneGame.as_view(), name="game"),
    path("games/<uuid:id>/sit/", Sit.as_view(), name="game-sit"),
    path("games/<uuid:id>/bots/", Bots.as_view(), name="game-bots"),
    path("games/<uuid:id>/moves/", Moves.as_view(), name="game-moves"),
    path("games/<uuid:id>/claim/", Claim.as_view(), name="game-claim"),
    path("games/<uuid:id>/concession/", Concession.as_view(), name="game-concession"),
    path("games/<uuid:id>/record/", Record.as_view(), name="game-record"),
]
