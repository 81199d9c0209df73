"""What happens where the expert cannot or may not search. None of this needs the kernel."""

import subprocess
import sys
import threading

import pytest
from django.utils import timezone
from kombu.exceptions import OperationalError
from rest_framework.test import APIClient

from gameplay.bots import expert, levels
from gameplay.games import services, warming
from gameplay.games.models import Review
from gameplay.games.owed import owed
from gameplay.games.records import game_record
from gameplay.games.services import reviewing
from gameplay.games.warming import Kernel, Readiness, kernel
from tests.gameplay.games.tables import (
    EXPERT,
    ONE_HAND,
    SEED,
    client_for,
    new_game,
    started_game,
    take_turn,
)
from tests.servers import ROOT, clean_environment, wait_for


@pytest.fixture(autouse=True)
def kernel_is(monkeypatch):
    """Until a test says what state the kernel is in, asking for it is a fault."""

    def put(state):
        monkeypatch.setattr(kernel, "readiness", lambda patient=False: state)

    monkeypatch.setattr(kernel, "readiness", lambda patient=False: pytest.fail("Not wanted."))
    return put


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def actions(game):
    return [move["action"] for move in game_record(game)["moves"]]


def test_standard_moves_while_the_kernel_compiles_and_when_the_expert_fails(
    people, kernel_is, monkeypatch, caplog
):
    usual = actions(new_game([]))
    kernel_is(Readiness.COMPILING)
    early = new_game([], rest=EXPERT)
    assert (actions(early), caplog.text) == (usual, "")

    kernel_is(Readiness.READY)
    faulty = levels._REGISTRY["expert"]._replace(search=lambda view, **search: 1 / 0)
    monkeypatch.setitem(levels._REGISTRY, "expert", faulty)
    failing = new_game([], rest=EXPERT)
    assert (actions(failing), "The expert bot failed" in caplog.text) == (usual, True)
    for game in (early, failing):
        assert {(m["bot"], m["budget"]) for m in game_record(game)["moves"]} == {("expert", 0)}


def test_nobody_waits_for_a_compile_and_a_broken_one_is_tried_again(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(expert, "warm_up", lambda: None)
    go_on = threading.Event()
    monkeypatch.setattr(warming, "_compile_once", lambda: go_on.wait() / 0)
    fresh = Kernel()
    assert fresh.readiness(patient=True) is Readiness.COMPILING
    go_on.set()
    wait_for(lambda: fresh.readiness() is Readiness.BROKEN)
    assert "cannot be used" in caplog.text

    monkeypatch.setattr(warming, "_compile_once", lambda: None)
    monkeypatch.setattr(warming, "RETRY_SECONDS", 0)
    wait_for(lambda: fresh.readiness() is Readiness.READY)


def test_the_web_process_loads_without_numba(tmp_path):
    code = """if True:
        import sys, spades_site.asgi, spades_site.urls, spades_site.tasks
        print("numba" in sys.modules, "gameplay.games.warming" in sys.modules)"""
    environment = clean_environment(SPADEWORK_DATA=str(tmp_path))
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert done.stdout.split() == ["False", "True"], done.stderr


def test_requests_only_queue_the_experts_work(people, queued, client):
    client.force_login(people[0])
    game = started_game(people[:1], rest=EXPERT, kind="practice")
    url = f"/api/v1/games/{game.pk}/"
    assert client.get(url + "hint/").status_code == 202
    take_turn(game, people)
    assert client.post(url + "concession/", content_type="application/json").status_code == 200
    assert client.post(url + "review/", content_type="application/json").status_code == 202
    assert client.get(f"/games/{game.pk}/replay/").status_code == 200
    names = [task.task for task in queued if task.task.startswith("games.")]
    assert names == ["games.find_hint", "games.play_bots", "games.review_hand"]
    queued[0]()  # That turn is over, so nothing is searched.


def test_a_hint_is_for_ones_own_practice_game_and_is_standards_at_need(people, kernel_is):
    ada, ben = map(client_for, people[:2])
    for kind in ("friendly", "match"):
        game = started_game(people[:1], kind=kind)
        assert refusal(ada.get(f"/api/v1/games/{game.pk}/hint/")) == (403, "not_practice")
    url = f"/api/v1/games/{started_game(people[:1], kind='practice').pk}/hint/"
    assert refusal(ben.get(url)) == (403, "not_seated")
    kernel_is(Readiness.COMPILING)
    hint = ada.get(url).json()
    assert (hint["level"], "Bid what you can count" in hint["reason"]) == ("standard", True)


def test_a_game_that_cannot_be_reviewed_says_why(people):
    ada = client_for(people[0])
    rules = {"preset": "three", **ONE_HAND}
    three = services.create_game(rules=rules, seats=[EXPERT] * 3, kind="friendly", seed=SEED)
    undealt, hidden = new_game(people), started_game(people[:1], kind="match")
    for game in (undealt, hidden):
        url = f"/api/v1/games/{game.pk}/review/"
        assert refusal(ada.get(url)) == refusal(ada.post(url)) == (409, "not_finished")
        services.award_game(game=game, places=[1, 2], reason="Rain.")
    stranger = client_for(people[1])
    assert refusal(stranger.get(url)) == refusal(stranger.post(url)) == (404, "not_found")

    for game, words in ((three, "only games of four players"), (undealt, "no card was dealt")):
        url = f"/api/v1/games/{game.pk}/review/"
        review = ada.get(url).json()
        assert (review["status"], words in review["detail"]) == ("unavailable", True)
        assert refusal(ada.post(url)) == (409, "not_reviewable")
    assert not Review.objects.exists()


def test_reviews_are_rationed_and_wait_for_the_kernel(people, kernel_is, monkeypatch, settings):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(reviewing, "REVIEWS_AN_HOUR", 1)
    monkeypatch.setattr(reviewing, "MOST_UNDER_WAY", 2)
    kernel_is(Readiness.COMPILING)
    ada, ben, cy = map(client_for, people[:3])
    games = [started_game(people[:1]) for _ in range(3)]
    for game in games:
        services.concede(game=game, user=people[0])
    one, two, three = (f"/api/v1/games/{game.pk}/review/" for game in games)

    assert APIClient().post(one).status_code == 401
    assert [ada.post(one).status_code for _ in range(2)] == [202, 202]
    assert refusal(ada.post(two)) == (429, "throttled")
    assert ada.get(two).json()["status"] == "not_asked"
    assert ben.post(two).status_code == 202
    assert "Many games" in cy.post(three).json()["detail"]

    kernel_is(Readiness.BROKEN)
    Review.objects.update(due=timezone.now())
    for task in owed():
        task()
    assert ada.get(one).json()["status"] == "failed"


def test_the_pages_offer_the_expert_for_a_new_table_and_for_its_open_seats(people, queued, client):
    client.force_login(people[0])
    assert 'value="expert"' in client.get("/play/").text
    choices = {"kind": "friendly", "level": "expert", "bots": ["partners-1"]}
    table = client.post("/play/", choices)["Location"]
    assert '<option value="expert">' in client.get(table).text
    assert "level is one of" in client.post(table + "fill/", {"level": "x"}, follow=True).text
    filled = client.post(table + "fill/", {"level": "expert"}, follow=True)
    assert [seat["bot"] for seat in filled.context["initial_view"]["seats"][1:]] == ["expert"] * 3


def test_a_hint_waits_for_a_broker_that_is_down(people, monkeypatch):
    def refuse(task):
        raise OperationalError("Connection refused")

    game = started_game(people[:1], kind="practice")
    monkeypatch.setattr("celery.Signature.apply_async", refuse)
    assert client_for(people[0]).get(f"/api/v1/games/{game.pk}/hint/").status_code == 202
