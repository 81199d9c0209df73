import pytest

from gameplay.games import services
from gameplay.games.absence import absent_seats
from gameplay.games.selectors import game_outcome, game_view
from gameplay.refusals import Conflict, Forbidden
from tests.gameplay.games.tables import ONE_HAND, new_game, play_out, started_game

SOLO = {"preset": "solo", **ONE_HAND}


def test_a_side_concedes_when_both_partners_have(people):
    game = started_game(people)
    assert services.concede(game=game, user=people[0]).status == "playing"
    assert game_view(game, people[2])["seats"][0]["conceding"]
    services.concede(game=game, user=people[2])
    assert game_outcome(game)[1:] == ((2, 1), "Ada & Cy conceded.")


def test_an_offer_can_be_taken_back(people):
    game = started_game(people)
    services.concede(game=game, user=people[0])
    services.play_on(game=game, user=people[0])
    assert services.concede(game=game, user=people[2]).status == "playing"


def test_a_substitute_is_not_bound_by_the_offer_of_the_player_replaced(people):
    game = started_game(people[:3])
    services.concede(game=game, user=people[0])
    services.replace_player(game=game, seat=0, player_id=people[3].pk, name="Di")
    assert services.concede(game=game, user=people[2]).status == "playing"


def test_a_bot_partner_is_not_asked(people):
    game = started_game(people[:2])
    services.concede(game=game, user=people[1])
    assert game_outcome(game).places == (1, 2)


def test_with_more_sides_the_others_play_on_and_the_first_to_concede_is_last(people):
    game = started_game(people, rules=SOLO)
    services.concede(game=game, user=people[1])
    services.concede(game=game, user=people[3])
    assert absent_seats() == []
    for undo in (services.sit, services.play_on):
        with pytest.raises(Conflict, match="has conceded"):
            undo(game=game, user=people[1])
    play_out(game, people)

    outcome = game_outcome(game)
    assert (outcome.places[1], outcome.places[3], len(outcome.sheet["hands"])) == (4, 3, 1)


def test_a_practice_game_ends_as_soon_as_its_player_concedes(people):
    game = started_game(people[:1], rules=SOLO, kind="practice")
    services.concede(game=game, user=people[0])
    outcome = game_outcome(game)
    assert (outcome.places, outcome.sheet["hands"]) == ((4, 1, 1, 1), [])


def test_only_a_player_of_a_game_in_progress_concedes(people):
    with pytest.raises(Forbidden):
        services.concede(game=started_game(people[:1]), user=people[1])
    with pytest.raises(Conflict, match="once it has started"):
        services.concede(game=new_game(people), user=people[0])
