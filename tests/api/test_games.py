import uuid

import pytest
from rest_framework.test import APIClient

from api.game_shapes import GameRecordSerializer, GameSeatSerializer
from api.view_shapes import GameViewSerializer
from gameplay.games.models import Game
from tests.gameplay.games.tables import ONE_HAND, an_action, make_people, play_out, started_game
from tournaments.players.tokens import create_token

BOT = {"bot": "standard"}
ADA, BEN = {"username": "ada"}, {"username": "ben"}


def client_of(player, can_write=True):
    key = create_token(player=player, name="test", can_write=can_write)
    return APIClient(headers={"Authorization": f"Token {key}"})


@pytest.fixture
def people(transactional_db):
    return make_people(3)


@pytest.fixture
def clients(people):
    return [client_of(person) for person in people]


def create(client, seats, **body):
    answer = client.post("/api/v1/games/", {"rules": ONE_HAND, "seats": seats, **body})
    assert answer.status_code == 201, answer.json()
    return f"/api/v1/games/{answer.json()['id']}/"


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def test_a_practice_game_from_its_making_to_its_record(clients):
    ada = clients[0]
    url = create(ada, [ADA, BOT, BOT, BOT], turn_seconds=30, bank_seconds=60)
    waiting = ada.get(url).json()
    assert (waiting["status"], waiting["practice"], waiting["seat"]) == ("waiting", True, 0)
    ada.post(url + "sit/", {"nonce": "ab" * 16})
    assert refusal(ada.get(url + "record/")) == (409, "not_finished")
    while (view := ada.get(url).json())["status"] == "playing":
        assert view["deadline"] > view["now"]
        assert view.keys() == waiting.keys() == GameViewSerializer().fields.keys()
        assert view["seats"][0].keys() == GameSeatSerializer().fields.keys()
        assert GameViewSerializer(data=view).is_valid(raise_exception=True)
        answer = ada.post(url + "moves/", {"seq": view["seq"], "action": an_action(view)})
        assert answer.json()["seq"] == view["seq"] + 1

    record = APIClient().get(url + "record/").json()
    assert GameRecordSerializer(data=record).is_valid(raise_exception=True)
    assert record["commitment"] == waiting["commitment"]
    assert (record["nonces"], len(record["moves"])) == (["ab" * 16, "", "", ""], 56)


def test_each_kind_of_bad_move_has_its_status(clients, people):
    url = create(clients[0], [ADA, BOT, BEN, BOT])
    for client in clients[:2]:
        client.post(url + "sit/")
    view = APIClient().get(url).json()
    seq, (mover, waiter) = view["seq"], clients[:2] if view["turn"] == 0 else clients[1::-1]

    def bid(client, tricks=3, seq=seq):
        return client.post(url + "moves/", {"seq": seq, "action": {"type": "bid", "bid": tricks}})

    assert bid(APIClient()).status_code == 401
    assert refusal(bid(client_of(people[0], can_write=False))) == (403, "read_only_token")
    assert refusal(bid(clients[2])) == (403, "not_seated")
    assert refusal(bid(waiter)) == (409, "not_your_turn")
    assert refusal(bid(mover, 14)) == (400, "illegal_move")
    assert refusal(bid(mover, seq=seq - 1)) == (409, "stale")
    assert refusal(bid(mover, seq=10**30)) == (400, "invalid")
    assert APIClient().get(url).json()["seq"] == seq

    assert bid(mover).status_code == 200
    seq_after = APIClient().get(url).json()["seq"]
    resent = bid(mover)
    assert (resent.status_code, resent.json()["seq"]) == (200, seq_after)


def test_an_open_seat_is_taken_by_sitting_and_the_host_fills_the_rest(clients):
    ada, ben, cy = clients
    url = create(ada, [ADA, {}, {}, {}])
    assert ben.post(url + "sit/").json()["seat"] == 1
    assert refusal(ben.post(url + "bots/")) == (403, "not_host")
    assert refusal(ada.post(url + "bots/", {"level": "wizard"})) == (400, "unknown_bot")
    ada.post(url + "bots/", {"level": "easy"})
    assert refusal(cy.post(url + "sit/")) == (403, "not_seated")
    view = ada.post(url + "sit/").json()
    assert (view["status"], view["practice"]) == ("playing", False)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"seats": [ADA, BOT]}, "need 4 seats"),
        ({"seats": [ADA] * 5000}, "no more than 6"),
        ({"seats": [ADA, ADA, BOT, BOT]}, "two seats"),
        ({"seats": [{"username": "zed"}, BOT, BOT, BOT]}, "no user “zed”"),
        ({"seats": [{"user": "ada"}, BOT, BOT, BOT]}, "A seat is"),
        ({"seats": [ADA | BOT, BOT, BOT, BOT]}, "A seat is"),
        ({"seats": ["ada", BOT, BOT, BOT]}, "seats.0"),
        ({"seats": [BOT] * 4, "rules": {"ending": {"goal": 1}}}, "ending.goal"),
        ({"seats": [BOT] * 4, "turn_seconds": 0}, "turn_seconds"),
        ({}, "seats"),
        ([], "JSON object"),
    ],
)
def test_a_bad_game_is_refused_by_name(db, body, words):
    answer = client_of(make_people(1)[0]).post("/api/v1/games/", body)
    assert answer.status_code == 400
    assert words in answer.json()["detail"]
    assert not Game.objects.exists()


def test_an_unknown_game_is_not_found(db):
    assert refusal(APIClient().get(f"/api/v1/games/{uuid.uuid4()}/")) == (404, "not_found")


def test_a_match_outside_any_event_is_hidden_from_all_but_its_players(people, clients, client):
    game = started_game(people[:1], kind="match")
    play_out(game, people)
    url, stranger = f"/api/v1/games/{game.pk}/", clients[1]
    answers = [stranger.get(url + route) for route in ("", "record/")]
    answers += [stranger.post(url + route) for route in ("sit/", "bots/", "moves/")]
    answers += [client.get(f"/games/{game.pk}/"), client.post(f"/games/{game.pk}/join/")]
    assert {answer.status_code for answer in answers} == {404}
    assert clients[0].get(url + "record/").json()["seed"] is None


def test_conceding_and_taking_it_back(people, clients):
    url = f"/api/v1/games/{started_game(people).pk}/concession/"
    assert clients[0].post(url).json()["seats"][0]["conceding"]
    assert not clients[0].delete(url).json()["seats"][0]["conceding"]
    assert refusal(client_of(people[1], can_write=False).post(url)) == (403, "read_only_token")
    assert APIClient().post(url).status_code == 401
    assert clients[1].post(url).json()["places"] == [1, 2]


def test_a_claim_that_the_cards_do_not_prove_is_refused(people, clients):
    url = f"/api/v1/games/{started_game(people).pk}/"
    seq = clients[0].get(url).json()["seq"]
    assert refusal(clients[0].post(url + "claim/", {"seq": seq})) == (400, "unproven")


def test_a_misspelt_field_or_parameter_is_refused_by_name(clients):
    ada, body = clients[0], {"seats": [ADA, BOT, BOT, BOT]}
    assert list(ada.post("/api/v1/games/", body | {"rule": {}}).json()["fields"]) == ["rule"]
    assert list(ada.post("/api/v1/games/?dry_run=true", body).json()["fields"]) == ["dry_run"]
    assert not Game.objects.exists()
    url = create(ada, body["seats"])
    assert list(ada.post(url + "sit/", {"nonse": "ab" * 16}).json()["fields"]) == ["nonse"]
    assert ada.get(url).json()["status"] == "waiting"


def test_a_player_finds_the_games_that_wait_for_them(clients):
    ada, ben, other = clients
    url = create(ada, [ADA, {}, BEN, BOT])
    [game] = ben.get("/api/v1/me/games/").json()["results"]
    assert (game["id"], game["kind"], game["status"]) == (url.split("/")[-2], "friendly", "waiting")
    assert [name.lower() for name in game["players"][:3]] == ["ada", "", "ben"]
    assert other.get("/api/v1/me/games/").json()["results"] == []
