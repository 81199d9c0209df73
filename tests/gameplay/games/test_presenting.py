from gameplay.games import store
from gameplay.games.presenting import seat_view, seat_views
from tests.gameplay.games.tables import started_game, take_turn


def test_views_that_are_built_together_are_those_built_alone(people, time):
    game, viewers = started_game(people), [2, 0, None, 1, 3]
    for _turn in range(10):
        snapshot = store.load(game.id)
        alone = {seat: seat_view(snapshot, seat) for seat in viewers}
        assert seat_views(snapshot, viewers) == alone
        take_turn(game, people)
