"""The chat's socket, on a real uvicorn in this process so that tests can reach the services."""

from contextlib import ExitStack

import pytest
from django.utils import timezone
from websockets.exceptions import InvalidStatus

from spades_site.live import chat_rooms, chat_socket
from tests.clubs import Hangout, sit_down
from tests.gameplay.games.tables import play_out
from tests.servers import serving_in_process, wait_for
from tests.spades_site.live.chat_sockets import ChatSocket
from tournaments.community.models import Presence
from tournaments.community.moderating import remove_message
from tournaments.community.mutes import mute, unmute
from tournaments.community.presence import LAPSES_AFTER, renew
from tournaments.players.models import ApiToken
from tournaments.players.sanctions import lift_sanction
from tournaments.players.tokens import create_token


@pytest.fixture(scope="module")
def url():
    with pytest.MonkeyPatch.context() as patch, serving_in_process() as host:
        patch.setattr(chat_rooms, "BEAT_SECONDS", 0.2)
        patch.setattr(chat_socket, "READMIT_SECONDS", 3600)
        yield f"http://{host}"


@pytest.fixture
def hangout(transactional_db):
    return Hangout()


@pytest.fixture
def join(url, hangout):
    def open_socket(player, place=f"clubs/{hangout.club.slug}", can_write=True, **headers):
        token = player and create_token(player=player, name="test", can_write=can_write)
        return opened.enter_context(ChatSocket(url, place, token, **headers))

    with ExitStack() as opened:
        yield open_socket
    wait_for(lambda: not Presence.objects.exists(), what="everyone to leave")


def test_messages_come_and_go_for_all_and_mutes_for_one(hangout, join):
    first = hangout.say(hangout.ben, "First")
    ada, ben = join(hangout.ada), join(hangout.ben)
    assert ada.say(text="Second") == "said"
    ben.hears("First", "Second")
    mute(room=hangout.room, player_id=hangout.ben.pk, by=hangout.ada)
    ada.hears("Second")
    unmute(player_id=hangout.ben.pk, by=hangout.ada)
    ada.hears("First", "Second")
    remove_message(message=first, by=hangout.organizer)
    for each in (ada, ben):
        each.hears("Second")


def test_someone_is_here_until_their_last_tab_closes_or_their_process_dies(hangout, join):
    ada, first_tab, second_tab = join(hangout.ada), join(hangout.ben), join(hangout.ben)
    first_tab.connection.close()
    renew([(hangout.room.pk, hangout.organizer.pk)])
    ada.sees(hangout.ada, hangout.ben, hangout.organizer)
    second_tab.connection.close()
    elsewhere = Presence.objects.filter(player=hangout.organizer)
    elsewhere.update(seen_at=timezone.now() - LAPSES_AFTER)
    ada.sees(hangout.ada)
    elsewhere.delete()


def test_a_player_hears_at_once_what_they_may_say(hangout, join):
    game, players = hangout.online_match()
    table, club = join(players[0], f"games/{game.pk}"), join(players[0])
    sit_down(game, players)
    for each in (table, club):
        each.may_say("phrases")
        assert (each.say(text="Ace"), each.say(phrase="hello")) == ("phrases_only", "said")
    play_out(game, players)
    table.may_say("anything")
    sanction = hangout.sanction(players[0], "mute")
    table.may_say("nothing")
    lift_sanction(sanction=sanction, by=hangout.organizer)
    table.may_say("anything")


def test_a_lost_publish_is_made_good(hangout, join, monkeypatch):
    game, players = hangout.online_match()
    speaker, spectator = (join(each, f"games/{game.pk}") for each in (players[0], hangout.ada))
    monkeypatch.setattr(chat_rooms.hub, "publish", lambda topic, version: None)
    speaker.say(text="Anyone?")
    spectator.hears("Anyone?")


def test_a_socket_checks_its_origin_and_who_is_on_it(hangout, join, url, client):
    client.force_login(hangout.ada)
    cookie = f"sessionid={client.cookies['sessionid'].value}"
    assert join(None, Cookie=cookie, Origin=url).say(text="Hello") == "said"
    assert join(hangout.ada, can_write=False).say(text="Hello") == "read_only_token"
    private, _players = hangout.online_match(visibility="private")
    for attempt in (
        lambda: join(None),
        lambda: join(None, Cookie=cookie, Origin="http://elsewhere.example"),
        lambda: join(hangout.ada, "clubs/no-such-club"),
        lambda: join(hangout.ada, f"games/{private.pk}"),
    ):
        with pytest.raises(InvalidStatus, match="403"):
            attempt()


def test_a_revoked_token_neither_writes_nor_goes_on_reading(hangout, join):
    ada = join(hangout.ada)
    ApiToken.objects.all().delete()
    assert ada.say(text="Hello") == "forbidden"
    ada.connection.send('{"type": "sync"}')
    assert ada.close_code() == 1008


def test_bad_messages_are_refused_without_disturbing_others(hangout, join):
    ada, malformed, oversized, flooding = join(hangout.ada), *(join(hangout.ben) for _ in range(3))
    for text in ("", "[" * 2000, b"\xff", '{"type": "shout"}', '{"type": "say", "text": 1}'):
        assert malformed.ask(text) == "malformed"
    assert malformed.say(text="Psst", to="my partner") == "malformed"
    assert malformed.say(text="x" * 301) == "invalid"
    assert oversized.say(text="x" * 5000) == "too_large"
    assert oversized.close_code() == 1009
    for _ in range(chat_socket.MOST_MESSAGES + 1):
        flooding.connection.send("{}")
    assert flooding.close_code() == 1008
    assert malformed.say(text="🂡" * 300) == "said"
    ada.hears("🂡" * 300)
