from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from gameplay.games.models import Game
from gameplay.refusals import Forbidden, Invalid, NotFound, Refusal
from tests.clubs import sit_down
from tests.events import make_player
from tests.gameplay.games.tables import new_game, play_out, started_game
from tournaments.community.chat import say
from tournaments.community.mutes import mute, muted_by, unmute
from tournaments.community.rooms import LINES_SHOWN, find_room, read_room
from tournaments.community.wanted import post_wanted


def tries(room, player):
    """What becomes of free text, and of a phrase: "ok", or the refusal's code."""
    outcomes = []
    for words in ({"text": "I hold the ace"}, {"phrase": "hello"}):
        try:
            say(room=room, by=player, **words)
            outcomes.append("ok")
        except Refusal as refusal:
            outcomes.append(refusal.code)
    return outcomes


def heard_by(player, room):
    return [line.text for line in read_room(room).lines_without(muted_by(player))]


def test_a_match_allows_only_phrases_from_its_first_deal_to_its_end(hangout):
    game, players = hangout.online_match()
    room = find_room(players[0], game_id=game.pk)
    assert tries(room, players[0]) == ["ok", "ok"]
    sit_down(game, players)
    assert tries(room, players[1]) == ["phrases_only", "ok"]
    Game.objects.filter(pk=game.pk).update(status="paused")
    assert tries(room, players[2]) == ["phrases_only", "ok"]
    Game.objects.filter(pk=game.pk).update(status="playing")
    play_out(game, players)
    assert tries(room, players[3]) == ["ok", "ok"]


def test_partners_in_a_match_have_no_other_channel(hangout):
    game, players = hangout.online_match()
    side_table = find_room(players[0], game_id=started_game(players[::2]).pk)
    assert tries(side_table, players[0]) == ["ok", "ok"]
    sit_down(game, players)
    assert tries(side_table, players[0]) == ["in_a_match", "in_a_match"]
    assert tries(hangout.room, players[0]) == ["phrases_only", "ok"]
    with pytest.raises(Forbidden, match="stock phrases"):
        post_wanted(club=hangout.club, kind="partner", note="Lead hearts", by=players[0])


def test_spectators_read_a_tables_chat_where_only_a_director_joins_in(hangout):
    game, players = hangout.online_match()
    room = find_room(hangout.ada, game_id=game.pk)
    say(room=room, by=players[0], phrase="good_luck")
    assert heard_by(hangout.ada, room) == ["Good luck"]
    assert tries(room, hangout.ada) == ["spectator"] * 2
    say(room=room, by=hangout.organizer, text="I have added five minutes")
    assert heard_by(players[0], room)[-1] == "I have added five minutes"


def test_there_is_no_chat_at_a_practice_game_or_for_outsiders_to_a_private_event(hangout):
    private, _players = hangout.online_match(visibility="private")
    for game in (private, new_game([hangout.ada], kind="practice")):
        with pytest.raises(NotFound):
            find_room(hangout.ada, game_id=game.pk)


def test_a_sanction_silences_in_the_club_and_at_its_tables_but_not_elsewhere(hangout):
    game, (player, *_others) = hangout.online_match()
    hangout.sanction(player, "mute")
    assert tries(hangout.room, player) == ["muted", "muted"]
    assert tries(find_room(player, game_id=game.pk), player) == ["muted", "muted"]
    assert tries(find_room(player, game_id=new_game([player]).pk), player) == ["ok", "ok"]
    assert tries(hangout.room, make_player()) == ["not_a_member"] * 2


def test_text_is_kept_as_typed_but_for_control_characters(hangout):
    message = hangout.say(hangout.ada, " <i>nil</i>\n\0♠\u202e\ud800 👨‍👩‍👧 ")
    assert message.text == "<i>nil</i> ♠ 👨‍👩‍👧"


@pytest.mark.parametrize(
    "words",
    [{}, {"text": " "}, {"text": "x" * 301}, {"phrase": "?"}, {"text": "a", "phrase": "back"}],
)
def test_bad_words_are_refused_and_nothing_is_kept(hangout, words):
    with pytest.raises(Invalid):
        say(room=hangout.room, by=hangout.ada, **words)
    assert heard_by(hangout.ben, hangout.room) == []


def test_a_flood_is_refused_for_its_sender_alone_and_only_for_a_while(hangout):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for _ in range(5):
            hangout.say(hangout.ada, "Hi")
        assert tries(hangout.room, hangout.ada) == ["throttled", "throttled"]
        assert tries(hangout.room, hangout.ben) == ["ok", "ok"]
        clock.shift(timedelta(seconds=10))
        assert tries(hangout.room, hangout.ada) == ["ok", "ok"]


def test_a_room_shows_its_latest_messages(hangout, settings):
    settings.RATE_LIMITS = False
    for number in range(LINES_SHOWN + 1):
        hangout.say(hangout.ada, str(number))
    assert heard_by(hangout.ben, hangout.room) == [str(n + 1) for n in range(LINES_SHOWN)]


def test_a_mute_is_for_oneself_and_everywhere(hangout):
    ada, ben = hangout.ada, hangout.ben
    table = find_room(ada, game_id=new_game([ada, ben]).pk)
    hangout.say(ben, "In the club")
    say(room=table, by=ben, text="At the table")
    mute(room=table, player_id=ben.pk, by=ada)
    assert heard_by(ada, hangout.room) == heard_by(ada, table) == []
    assert heard_by(hangout.organizer, hangout.room) == ["In the club"]
    unmute(player_id=ben.pk, by=ada)
    assert heard_by(ada, table) == ["At the table"]


def test_muting_by_id_gives_away_no_strangers_name(hangout):
    with pytest.raises(Invalid, match="not here"):
        mute(room=hangout.room, player_id=make_player().pk, by=hangout.ada)
