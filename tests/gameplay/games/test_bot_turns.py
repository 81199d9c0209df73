import hashlib
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from gameplay import bots
from gameplay.games import services
from gameplay.games.models import Game
from gameplay.games.owed import owed
from gameplay.games.records import game_record
from gameplay.games.selectors import game_sheet, game_view
from gameplay.refusals import Conflict
from gameplay.rules import PRESETS, score_sheet
from gameplay.rules.actions import Look
from tests.gameplay.games.tables import BOT, SEED, new_game, started_game, take_turn

TWO_HANDS = {"ending": {"max_hands": 2, "tie": "draw"}}


def test_one_task_plays_every_bot_up_to_the_next_person(people, queued):
    game = started_game(people[:1])
    assert queued == []
    take_turn(game, people)
    (task,) = queued
    assert (task.options["queue"], task.args) == ("bots", (str(game.pk), game.log.count() - 1))
    task()
    view = game_view(game, None)
    assert (view["phase"], view["turn"], len(queued)) == ("play", 0, 1)


def test_bots_alone_play_a_hand_a_task_on_their_own_queue(people, queued):
    new_game([], rules=TWO_HANDS)
    queued[0]()
    assert Game.objects.values_list("status", "hand_number").get() == ("playing", 2)
    queued[1]()
    assert Game.objects.values_list("status", "hand_number").get() == ("finished", 2)
    assert [task.options["queue"] for task in queued] == ["bot_games"] * 2


def test_a_stale_task_does_nothing(people, queued):
    game = new_game([], rules=TWO_HANDS)
    queued[0]()
    entries = game.log.count()
    queued[0]()
    assert (game.log.count(), len(queued)) == (entries, 2)
    game.delete()
    queued[1]()
    assert len(queued) == 2


def test_the_sweep_finds_a_bots_turn_whose_task_was_lost(people, queued):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        new_game([])
        started_game(people)
        assert owed() == []
        clock.shift(timedelta(seconds=3))
        assert owed() == queued


def test_the_same_seed_gives_the_same_game(people):
    def actions(seed):
        easy = services.SeatPlan(bot_level="easy")
        return [move["action"] for move in game_record(new_game([], rest=easy, seed=seed))["moves"]]

    assert actions(SEED) == actions(SEED) != actions(bytes(32))


@pytest.mark.parametrize("preset", PRESETS)
def test_bots_finish_every_preset_and_the_sheet_scores_as_the_game_did(
    transactional_db, preset, caplog
):
    seats = [BOT] * PRESETS[preset].rules.seats
    rules = {"preset": preset, **TWO_HANDS}
    game = services.create_game(rules=rules, seats=seats, kind="match", seed=SEED)
    view, scored = game_view(game, None), score_sheet(game_sheet(game)).to_json()
    assert view["status"] == "finished"
    assert [side["score"] for side in scored["hands"][-1]] == [s["score"] for s in view["scores"]]
    assert scored["winner"] == view["winner"]
    assert caplog.text == ""


def test_a_bot_that_fails_is_reported_and_the_game_goes_on(people, monkeypatch, caplog):
    monkeypatch.setattr(bots, "choose", lambda level, view, rng, **search: Look())
    game = new_game([], rules={**TWO_HANDS, "deck": {"pass_cards": 3}})
    assert game_view(game, None)["status"] == "finished"
    assert "The standard bot failed" in caplog.text


def test_the_record_reveals_the_seed_that_was_promised(people):
    game = new_game([], seed=None)
    record = game_record(game)
    assert hashlib.sha256(bytes.fromhex(record["seed"])).hexdigest() == record["commitment"]
    (hand,) = record["hands"]
    assert [len(cards) for cards in hand["dealt"]] == [13] * 4
    assert len(hand["plays"]) == 52
    assert record["seed"] not in str(game_record(game, reveal_seed=False))


def test_a_game_in_play_has_no_record(people):
    with pytest.raises(Conflict, match="finished"):
        game_record(started_game(people))


def test_a_games_row_keeps_the_scores_that_its_table_shows(people):
    finished = new_game([])
    finished.refresh_from_db()
    assert finished.scores == game_view(finished, None)["display_scores"]
