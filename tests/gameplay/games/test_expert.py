"""The expert bot at the site's tables, with its hints and reviews. These need the real kernel."""

import hmac
import json
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.core.cache import cache
from rest_framework.test import APIClient

from gameplay import bots
from gameplay import rules as engine
from gameplay.bots import expert
from gameplay.bots.review import judge
from gameplay.games import services
from gameplay.games.models import Review
from gameplay.games.owed import owed
from gameplay.games.records import game_record
from gameplay.games.selectors import game_view
from gameplay.games.thinking import LEAST_BUDGET, UNATTENDED_BUDGET
from gameplay.games.verifying import verify
from gameplay.games.warming import Readiness, kernel
from tests.gameplay.bots.positions import deal
from tests.gameplay.games.tables import (
    EXPERT,
    ONE_HAND,
    client_for,
    new_game,
    started_game,
    take_turn,
)
from tests.gameplay.rules.random_games import random_moves, random_rules
from tests.gameplay.rules.tables import do
from tests.servers import wait_for


@pytest.fixture(autouse=True, scope="module")
def _ready():
    """By the site's own means: a child process compiles, unless the disk already has the result."""
    wait_for(lambda: kernel.readiness() in (Readiness.READY, Readiness.BROKEN), seconds=600)
    assert kernel.readiness() is Readiness.READY


def budgets(game):
    return set(game.log.filter(bot_level="expert").values_list("budget", flat=True)) - {None}


def test_every_decision_can_be_repeated_from_the_record_whatever_the_load(people, queued, time):
    game = started_game(people[:1], rest=EXPERT)
    take_turn(game, people)
    queued.pop()()
    assert budgets(game) == {expert.FULL_BUDGET}

    take_turn(game, people)
    time.traveller.shift(timedelta(seconds=1))
    queued.pop()()
    assert expert.FULL_BUDGET // 4 in budgets(game)

    services.hand_to_bot(game=game, seat=0, by=None, level="expert")
    time.traveller.shift(timedelta(hours=1))
    assert queued[-1].options["queue"] == "bot_games"
    queued.pop()()
    assert LEAST_BUDGET in budgets(game)

    record = json.loads(json.dumps(game_record(game)))
    seed, rules = bytes.fromhex(record["seed"]), engine.resolve_rules(record["rules"])
    state = engine.new_game(rules, seed, record["nonces"], record["first_dealer"])
    for move in record["moves"]:
        action = engine.parse_action(move["action"])
        assert (move["budget"] is None) == (move["bot"] is None)
        if move["bot"]:
            key = hmac.digest(seed, b"bot move %d" % (move["seq"] - 1), "sha256")
            view = engine.view(state, move["seat"])
            assert bots.choose("expert", view, Random(), budget=move["budget"], key=key) == action
        state = engine.apply(state, action)
    assert verify(json.dumps(record).encode()).hands == 1


def test_a_game_of_bots_thinks_less_and_a_clock_gets_the_games_stand_in(people, time):
    assert budgets(new_game([], rest=EXPERT)) == {0, UNATTENDED_BUDGET}
    game = started_game(people, turn_seconds=5, stand_in_level="expert")
    time.passes(6)
    assert budgets(game) == {expert.FULL_BUDGET}


def test_a_hint_is_a_task_that_is_done_once_for_a_turn(people, queued):
    ada = client_for(people[0])
    url = f"/api/v1/games/{started_game(people[:1], kind='practice').pk}/"
    assert [ada.get(url + "hint/").status_code for _ in range(2)] == [202, 202]
    (task,) = queued
    assert task.options["queue"] == "bots"
    task()
    hint = ada.get(url + "hint/").json()
    assert (hint["level"], len(queued)) == ("expert", 1)
    assert "Bid what you can count" in hint["reason"]
    move = {"seq": hint["seq"], "action": hint["action"]}
    assert ada.post(url + "moves/", move).status_code == 200
    assert ada.get(url + "hint/").json()["code"] == "not_your_turn"


def test_under_any_rules_a_hint_is_legal_and_has_a_sentence():
    rng, overruled = Random(5), 0
    for _ in range(12):
        for _, state in random_moves(rng, engine.new_game(random_rules(rng, 1), rng.randbytes(32))):
            if not state.over:
                view = engine.view(state, state.turn)
                action, reason, _ = bots.hint(view, budget=300, key=b"")
                engine.apply(state, action)
                assert (reason[0].islower(), reason[-1]) == (False, ".")
                overruled += "This does better than" in reason
    assert overruled


def test_a_choice_is_judged_only_on_what_its_player_could_see():
    # Seat 2 ducks, and lets the king win for a partner who bid nil.
    state = do(deal("KH 2H", "4H 3H", "AH 5H"), "nil", 3, 3, 3, "KH", "3H")
    found = judge(engine.view(state, 2), engine.actions.Play("5H"), b"key")
    assert (found.better.card, found.reason[:13]) == ("AH", "The nil holds")
    assert found.better_chance > found.chance + 0.05
    assert judge(engine.view(state, 2), found.better, b"key") is None

    cards = list(state.hand.cards)
    cards[1], cards[3] = (cards[3][1:], (cards[3][0], *cards[1]))
    swapped = replace(state, hand=state.hand._replace(cards=tuple(cards)))
    assert judge(engine.view(swapped, 2), engine.actions.Play("5H"), b"key") == found


def test_a_review_is_made_a_hand_at_a_time_survives_a_lost_task_and_is_kept(
    people, queued, time, client
):
    game = started_game(people[:1], rules={"ending": {"max_hands": 2, "tie": "draw"}})
    services.move(
        game_id=game.pk,
        player_id=people[0].pk,
        seq=game_view(game, None)["seq"],
        action={"type": "bid", "bid": 9},
    )
    services.hand_to_bot(game=game, seat=0, by=None)
    while queued:
        queued.pop()()
    ada, url = client_for(people[0]), f"/api/v1/games/{game.pk}/review/"

    assert [ada.post(url).status_code for _ in range(2)] == [202, 202]
    (first,) = queued
    assert first.options["queue"] == "bot_games"
    first()
    first()
    under_way = ada.get(url).json()
    assert (under_way["hands_done"], under_way["hands"], under_way["mistakes"]) == (1, 2, [])
    assert (len(queued), owed()) == (2, [])
    time.traveller.shift(timedelta(seconds=11))
    (lost,) = owed()
    lost()

    review = APIClient().get(url).json()
    winner, moves = game_view(game, None)["winner"], game_record(game)["moves"]
    assert (review["status"], review["judged"] > 40) == ("done", True)
    start, after_the_set, end = review["chances"]
    assert (start, end[winner], sum(end)) == ([0.5, 0.5], 1, 1)
    assert after_the_set[0] < 0.25
    worst = review["mistakes"][0]
    assert (worst["seq"], worst["seat"], worst["action"]["bid"]) == (moves[0]["seq"], 0, 9)
    assert (worst["stand_in"], worst["trick"], worst["cost"] > 0.2) == (False, None, True)
    assert worst["reason"].startswith("The contract is made")

    cache.clear()
    again = ada.post(url)
    assert (again.status_code, again.json(), len(queued), owed()) == (200, review, 2, [])
    shown = client.get(f"/games/{game.pk}/replay/").context["data"]
    assert shown["review"] == review
    assert [moment["seq"] for moment in shown["moments"][:2]] == [None, worst["seq"]]


def test_a_review_that_fails_says_so_and_can_go_on(people, monkeypatch, caplog):
    rules = {"deck": {"pass_cards": 3}, **ONE_HAND}
    game = started_game(people[:1], rules=rules)
    for _ in range(3):
        take_turn(game, people)
    services.award_game(game=game, places=[1, 2], reason="Rain.")
    ada, url = client_for(people[0]), f"/api/v1/games/{game.pk}/review/"
    with monkeypatch.context() as broken:
        broken.setattr(expert, "analyse", lambda view, **search: 1 / 0)
        failed = ada.post(url).json()
    assert (failed["status"], "Ask again" in failed["detail"]) == ("failed", True)
    assert "ZeroDivisionError" in caplog.text

    review = ada.post(url).json()
    assert (review["status"], review["not_judged"], Review.objects.count()) == ("done", 4, 1)
    assert review["chances"] == [[0.5, 0.5]]
