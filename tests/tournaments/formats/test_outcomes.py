import pytest

from tests.tournaments.formats.stages import game
from tournaments import formats
from tournaments.formats.model import GameScore, Plan

WIN, LOSS, DRAW = game(500, 300), game(300, 500), game(500, 500)
BEST_OF_3 = Plan("swiss", best_of=3)


def test_a_series_stops_when_one_side_cannot_be_caught():
    assert formats.needs_another_game(BEST_OF_3, [WIN, LOSS])
    assert not formats.needs_another_game(BEST_OF_3, [WIN, WIN])
    assert formats.match_outcome(BEST_OF_3, [WIN, LOSS, LOSS]).places == (2, 1)


def test_a_fixed_number_of_games_is_played_out_and_may_be_drawn():
    plan = Plan("round_robin", best_of=4, play_all_games=True)
    assert formats.needs_another_game(plan, [WIN, WIN, WIN])
    assert formats.match_outcome(plan, [WIN, WIN, LOSS, LOSS]).places == (1, 1)


def test_a_level_elimination_match_is_played_on():
    plan = Plan("single_elimination", draws_possible=True)
    assert formats.needs_another_game(plan, [DRAW])
    assert formats.match_outcome(plan, [DRAW, LOSS]).places == (2, 1)


def test_four_sides_are_placed_by_games_won_and_then_by_their_places():
    plan = Plan("swiss", table_sides=4, best_of=2, play_all_games=True)
    games = [GameScore((1, 2, 3, 4)), GameScore((4, 2, 1, 3))]
    assert formats.match_outcome(plan, games).places == (2, 3, 1, 4)


@pytest.mark.parametrize(
    ("plan", "games", "refusal"),
    [
        (BEST_OF_3, [], "not over after 0 games"),
        (BEST_OF_3, [WIN], "best of 3, and is not over after 1 game"),
        (BEST_OF_3, [WIN, WIN, LOSS], "over after 2 games, but 3 were given"),
        (Plan("single_elimination", draws_possible=True), [DRAW], "cannot be drawn"),
        (Plan("swiss"), [DRAW], "Game 1 is a draw"),
        (Plan("swiss"), [game(3, 2, 1)], "each of 2 sides"),
        (Plan("swiss"), [GameScore((2, 3))], "must run from 1"),
        (Plan("duplicate"), [WIN], "every deal"),
    ],
)
def test_games_that_are_not_a_result_are_refused(plan, games, refusal):
    with pytest.raises(formats.ResultError, match=refusal):
        formats.match_outcome(plan, games)


def test_those_who_forfeit_come_last():
    assert formats.forfeit_outcome(2, [0]).places == (2, 1)
    assert formats.forfeit_outcome(2, [0, 1]).places == (2, 2)
    with pytest.raises(formats.ResultError, match="from 0 to 1"):
        formats.forfeit_outcome(2, [2])


def test_a_series_goes_on_while_the_side_behind_can_still_draw_level():
    assert formats.needs_another_game(Plan("swiss", best_of=2), [WIN])
    drawn_first = Plan("swiss", best_of=3, draws_possible=True)
    assert formats.match_outcome(drawn_first, [DRAW, WIN, LOSS]).places == (1, 1)
