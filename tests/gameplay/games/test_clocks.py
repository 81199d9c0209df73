from datetime import timedelta

import pytest

from gameplay.games import services
from gameplay.games.owed import owed
from gameplay.games.records import game_record
from gameplay.games.selectors import game_sheet, game_view
from tests.gameplay.games.clocks import CLOCKED, seconds_left
from tests.gameplay.games.tables import new_game, play_out, started_game, take_turn


def test_only_time_past_the_turns_own_comes_out_of_the_bank(people, time):
    game = started_game(people[:1], **CLOCKED)
    time.passes(8)
    take_turn(game, people)
    assert seconds_left(game) == 30
    time.passes(16)
    take_turn(game, people)
    assert seconds_left(game) == 24


def test_a_bot_makes_one_move_when_time_runs_out_and_keeps_the_seat_after_two(people, time):
    game = started_game(people[:2], **CLOCKED)
    time.passes(28)
    assert game_view(game, None)["turn"] == 0
    time.passes(2)
    view = game_view(game, None)
    assert (view["turn"], view["seats"][0]["stand_in"]) == (1, False)
    assert [seat["timed_out"] for seat in view["seats"]] == [True, False, False, False]

    take_turn(game, people)
    assert seconds_left(game) == 10
    time.passes(10)
    assert game_view(game, None)["seats"][0]["stand_in"]

    services.sit(game=game, user=people[0])
    play_out(game, people)
    moves = [move["stand_in"] for move in game_record(game)["moves"] if move["seat"] == 0]
    assert moves == [True, True, *[False] * 12]


def test_a_move_of_ones_own_between_two_timeouts_keeps_the_seat(people, time):
    game = started_game(people[:1], turn_seconds=10)
    time.passes(10)
    take_turn(game, people)
    time.passes(10)
    view = game_view(game, people[0])
    assert (len(view["hand"]), view["seats"][0]["stand_in"]) == (11, False)
    take_turn(game, people)
    assert not game_view(game, people[0])["seats"][0]["timed_out"]


def test_a_game_finishes_though_nobody_ever_moves(people, time):
    game = started_game(people, turn_seconds=2)
    time.passes(20)
    assert game_view(game, None)["status"] == "finished"


def test_a_game_with_no_clock_waits(people, time):
    game = started_game(people)
    time.passes(60)
    view = game_view(game, None)
    assert (view["turn"], view["deadline"]) == (0, None)


@pytest.mark.parametrize("outage", [8, 3600])
def test_downtime_is_charged_to_nobody(people, time, outage):
    game = started_game(people, **CLOCKED)
    time.passes(4)
    time.passes_with_the_site_down(outage)
    time.sweep()
    assert (seconds_left(game), owed()) == (26, [])
    time.passes(26)
    assert game_view(game, None)["turn"] == 1


def test_a_move_that_beats_the_first_sweep_after_a_restart_keeps_its_bank(people, time):
    game = started_game(people[:1], **CLOCKED)
    time.passes_with_the_site_down(600)
    take_turn(game, people)
    assert seconds_left(game) == 30
    time.sweep()
    assert seconds_left(game) == 30


def test_when_the_time_limit_passes_the_hand_is_finished(people, time):
    game = started_game(people[:1], rules={"ending": {"max_minutes": 1, "tie": "draw"}})
    time.passes(30)
    time.passes_with_the_site_down(600)
    time.sweep()
    time.passes(28)
    assert not game_view(game, None)["time_up"]
    time.passes(2)
    view = game_view(game, None)
    assert (view["time_up"], view["status"]) == (True, "playing")
    play_out(game, people)
    sheet = game_sheet(game)
    assert (len(sheet["hands"]), sheet["time_up"]) == (1, 1)


def test_a_forgotten_game_is_abandoned_unless_it_is_a_match(people, time):
    games = [new_game(people), started_game(people), new_game(people, kind="match")]
    time.traveller.shift(timedelta(days=7))
    time.sweep()
    statuses = [game_view(game, None)["status"] for game in games]
    assert statuses == ["abandoned", "abandoned", "waiting"]
