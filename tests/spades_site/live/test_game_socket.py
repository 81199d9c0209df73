"""The socket, served by a real uvicorn in this process so that tests can reach the services."""

import threading
import uuid

import pytest
from django.db import transaction
from django.test import Client
from websockets.exceptions import InvalidStatus

from gameplay.games import services, store
from gameplay.games.selectors import game_view
from spades_site.live import game_socket, tables
from tests.events import Event
from tests.gameplay.games.tables import an_action, make_people, started_game, steady, take_turn
from tests.servers import serving_in_process
from tests.spades_site.live.sockets import Socket
from tournaments.events.models import Tournament
from tournaments.players.models import ApiToken, Player
from tournaments.players.tokens import create_token

BID = {"type": "bid", "bid": 3}


@pytest.fixture(scope="module")
def url():
    with pytest.MonkeyPatch.context() as patch, serving_in_process() as host:
        patch.setattr(tables, "BEAT_SECONDS", 0.1)
        patch.setattr(game_socket, "READMIT_SECONDS", 3600)
        yield f"http://{host}"


@pytest.fixture
def people(transactional_db):
    return make_people()


@pytest.fixture
def game(people):
    return started_game(people)


@pytest.fixture
def join(url, game):
    opened = []

    def open_socket(person=None, can_write=True, **headers):
        token = person and create_token(player=person, name="test", can_write=can_write)
        opened.append(Socket(url, game.pk, token, **headers))
        return opened[-1]

    yield open_socket
    for each in opened:
        each.connection.close()


def test_only_the_seat_on_turn_is_sent_legal_cards(people, game, join):
    sockets = [join(person) for person in (*people, None)]
    for each in sockets:
        each.next("view")
    for _ in range(5):
        take_turn(game, people)
    east = game_view(game, people[1])
    views = [each.next("view", east["seq"]) for each in sockets]
    assert [view["legal"] for view in views] == [[], east["legal"], [], [], []]
    assert east["legal"][0]["type"] == "play"
    for other in (*views[:1], *views[2:]):
        assert other["why_not"] == {}
        assert not set(east["hand"]) & set(other["hand"] or ())


def test_a_player_who_drops_in_mid_trick_comes_back_to_the_same_view(people, game, join):
    for _ in range(6):
        take_turn(game, people)
    with join(people[2]) as first:
        before = first.next("view")
    assert (len(before["trick"]), before["turn"]) == (2, 2)
    store.forget(game.pk)

    again = join(people[2])
    assert steady(again.next("view")) == steady(before)
    again.send(type="move", seq=before["seq"], action=an_action(before))
    assert len(again.next("view")["trick"]) == 3


def test_each_of_a_run_of_bot_moves_is_sent(people, game, join):
    for seat in (1, 2, 3):
        services.hand_to_bot(game=game, seat=seat, by=None)
    ada = join(people[0])
    seq = ada.next("view")["seq"]
    ada.send(type="move", seq=seq, action=BID)
    assert [ada.next("view")["seq"] - seq for _ in range(4)] == [1, 2, 3, 4]


def test_a_resent_move_and_a_sync_are_answered_with_the_view(people, join):
    ada = join(people[0])
    seq = ada.next("view")["seq"]
    for message in [{"type": "move", "seq": seq, "action": BID}] * 2 + [{"type": "sync"}]:
        ada.send(**message)
        assert ada.next("view")["seq"] == seq + 1


def test_a_lost_publish_is_made_good_by_the_beat(people, game, join, monkeypatch):
    watcher = join()
    seq = watcher.next("view")["seq"]
    assert watcher.next("seq") == {"type": "seq", "seq": seq}
    monkeypatch.setattr(tables.hub, "publish", lambda topic, version: None)
    monkeypatch.setattr(store, "keep_once_committed", lambda steps: None)
    take_turn(game, people)
    assert watcher.next("seq", seq + 1)["seq"] == seq + 1
    assert watcher.next("view")["bids"][0] == 3


def test_a_session_signs_in_from_this_site_only(url, people, join):
    browser = Client()
    browser.force_login(people[1])
    cookie = f"sessionid={browser.cookies['sessionid'].value}"
    assert join(Cookie=cookie, Origin=url).next("view")["seat"] == 1
    for origin in ("http://elsewhere.example", "http://127.0.0.1", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            join(Cookie=cookie, Origin=origin)


def test_an_unknown_token_and_a_game_that_may_not_be_watched_are_refused(url, people, game):
    hidden = [started_game(people, kind="match").pk, uuid.uuid4(), "latest"]
    for game_id, token in [(game.pk, "0" * 64), *((game_id, None) for game_id in hidden)]:
        with pytest.raises(InvalidStatus, match="403"):
            Socket(url, game_id, token)


def test_a_revoked_token_loses_its_open_socket_at_the_next_beat(people, join):
    ada, ben = join(people[0]), join(people[1])
    ada.next("seq")
    ApiToken.objects.filter(user=people[0]).delete()
    assert ada.close_code() == 1008
    ben.send(type="sync")
    assert [ben.next("view")["seat"] for _ in range(2)] == [1, 1]


@pytest.mark.parametrize("change", ["sign out", {"password": "another"}, {"is_active": False}])
def test_a_session_that_ends_loses_its_open_socket_at_the_next_beat(people, join, change):
    browser = Client()
    browser.force_login(people[0])
    ada = join(Cookie=f"sessionid={browser.cookies['sessionid'].value}")
    ada.next("seq")
    if change == "sign out":
        browser.logout()
    else:
        Player.objects.filter(pk=people[0].pk).update(**change)
    assert ada.close_code() == 1008


def test_a_spectator_is_shut_out_when_the_event_becomes_private(url, transactional_db):
    event = Event("single_elimination", 2, venue="online")
    with Socket(url, event.cards()[0].open_game.id) as watcher:
        watcher.next("seq")
        Tournament.objects.update(visibility="private")
        assert watcher.close_code() == 1008


def test_a_replaced_players_next_view_has_no_cards_even_from_another_process(
    people, game, join, monkeypatch
):
    ada = join(people[0])
    assert len(ada.next("view")["hand"]) == 13
    monkeypatch.setattr(tables.hub, "publish", lambda topic, version: None)
    monkeypatch.setattr(store, "keep_once_committed", lambda steps: None)
    with transaction.atomic():
        take_turn(game, people)
        services.replace_player(game=game, seat=0, player_id=None, name="", bot_level="easy")
    assert [(view["seat"], view["hand"]) for view in (ada.next("view"), ada.next("view"))] == [
        (None, None)
    ] * 2


def test_a_replaced_player_who_may_not_watch_is_sent_nothing_more(url, people):
    game = started_game(people[:1], kind="match")
    with Socket(url, game.pk, create_token(player=people[0], name="t", can_write=True)) as ada:
        ada.next("view")
        services.replace_player(game=game, seat=0, player_id=people[1].pk, name="Ben")
        assert ada.close_code() == 1008
        assert sum(message["type"] == "view" for message in ada.received) == 1


def test_a_move_needs_the_seat_on_turn_and_the_right_to_write(people, game, join):
    seq = game_view(game, None)["seq"]
    for each, code in [
        (join(), "not_authenticated"),
        (join(people[0], can_write=False), "read_only_token"),
        (join(people[1]), "not_your_turn"),
    ]:
        each.send(type="move", seq=seq, action=BID)
        assert each.next("error")["code"] == code
    assert game_view(game, None)["seq"] == seq


def test_malformed_messages_are_refused_and_the_socket_goes_on(people, join):
    ada = join(people[0])
    seq = ada.next("view")["seq"]
    for text in [
        *("", "{", "[" * 2000, "[]", b"\x00", '{"type": []}', '{"type": "move"}'),
        *('{"type": "move", "seq": true}', '{"type": "move", "seq": 99999999999999999999}'),
    ]:
        ada.connection.send(text)
        assert ada.next("error")["code"] == "malformed"
    ada.send(type="move", seq=seq, action="pass")
    assert ada.next("error")["code"] == "illegal_move"
    ada.send(type="move", seq=seq, action=BID)
    assert ada.next("view")["turn"] == 1


def test_an_oversized_message_closes_that_socket_alone(people, game, join):
    rude, polite = join(), join()
    seq = polite.next("view")["seq"]
    rude.send(type="sync", padding="x" * 3000)
    assert (rude.next("error")["code"], rude.close_code()) == ("too_large", 1009)
    take_turn(game, people)
    assert polite.next("view")["seq"] == seq + 1


def test_a_flood_closes_the_socket(join, monkeypatch):
    monkeypatch.setattr(game_socket, "STEADY", 0)
    rude = join()
    for _ in range(game_socket.BURST + 1):
        rude.send(type="sync")
    assert (rude.next("error")["code"], rude.close_code()) == ("throttled", 1008)
    assert sum(message["type"] == "view" for message in rude.received) == 1 + game_socket.BURST


def test_moves_do_not_count_as_a_flood(people, game, join, monkeypatch):
    monkeypatch.setattr(game_socket, "BURST", 2)
    monkeypatch.setattr(game_socket, "STEADY", 0)
    for seat in (1, 2, 3):
        services.hand_to_bot(game=game, seat=seat, by=None)
    ada = join(people[0])
    while (view := ada.next("view"))["status"] == "playing":
        if view["legal"]:
            ada.send(type="move", seq=view["seq"], action=an_action(view))
    assert view["status"] == "finished"


def test_a_slow_query_at_one_table_does_not_hold_up_another(url, people, game, join, monkeypatch):
    other_game, move = started_game(people), services.move
    stuck, released = threading.Event(), threading.Event()

    def slow_move(*, game_id, **rest):
        if game_id == game.pk:
            stuck.set()
            released.wait(60)
        return move(game_id=game_id, **rest)

    monkeypatch.setattr(services, "move", slow_move)
    slow = join(people[0])
    seq = slow.next("view")["seq"]
    slow.send(type="move", seq=seq, action=BID)
    stuck.wait(30)
    token = create_token(player=people[0], name="test", can_write=True)
    with Socket(url, other_game.pk, token) as quick:
        quick.send(type="move", seq=seq, action=BID)
        assert quick.next("view", seq + 1)["turn"] == 1
    released.set()
    assert slow.next("view")["turn"] == 1
