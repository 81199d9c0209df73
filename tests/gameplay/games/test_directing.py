"""Pausing, adding time, replacing a player and awarding a game."""

from contextlib import suppress
from datetime import datetime

import pytest
from django.db import transaction

from gameplay.games import services, store
from gameplay.games.owed import owed
from gameplay.games.records import game_record
from gameplay.games.selectors import game_outcome, game_view, open_games_of
from gameplay.games.signals import game_finished
from gameplay.refusals import Conflict, Forbidden, Invalid
from tests.gameplay.games.clocks import CLOCKED, seconds_left
from tests.gameplay.games.tables import (
    an_action,
    new_game,
    play_out,
    started_game,
    steady,
    take_turn,
)

A_MINUTE = {"ending": {"max_minutes": 1}}


def game_seconds_left(game):
    view = game_view(game, None)
    limit, now = (datetime.fromisoformat(view[key]) for key in ("time_limit", "now"))
    return (limit - now).total_seconds()


def replace(game, seat, person):
    services.replace_player(game=game, seat=seat, player_id=person.pk, name=person.name)


def test_no_clock_runs_during_a_pause_and_an_outage_in_it_is_given_back_once(people, time):
    game = started_game(people, rules=A_MINUTE, **CLOCKED)
    time.passes(14)
    services.pause_game(game=game)
    time.passes(40)
    time.passes_with_the_site_down(300)
    time.passes(4)
    view = game_view(game, people[0])
    assert (view["status"], view["legal"], view["deadline"], owed()) == ("paused", [], None, [])

    services.resume_game(game=game)
    time.sweep()
    assert (seconds_left(game), game_seconds_left(game)) == (16, 46)


def test_a_move_during_a_pause_is_refused_with_the_reason_and_is_good_afterwards(people):
    game = started_game(people)
    view = game_view(game, people[0])
    move = {"game_id": game.pk, "player_id": people[0].pk, "seq": view["seq"]}
    services.pause_game(game=game, reason="Fire alarm.")

    with pytest.raises(Conflict, match=r"The game is paused\. Fire alarm\."):
        services.move(**move, action=an_action(view))
    services.resume_game(game=game)
    assert services.move(**move, action=an_action(view)).turn == 1


def test_bots_wait_for_the_end_of_a_pause(people, queued):
    game = started_game(people[:1])
    take_turn(game, people)
    services.pause_game(game=game)
    for task in [*queued, *owed()]:
        task()
    assert game_view(game, None)["bids"] == [3, None, None, None]

    services.resume_game(game=game)
    queued[-1]()
    assert None not in game_view(game, None)["bids"]


def test_a_game_paused_before_the_deal_starts_when_it_is_resumed(people):
    game = new_game(people[:1])
    services.pause_game(game=game)
    assert services.sit(game=game, user=people[0]).status == "waiting"
    assert services.resume_game(game=game).status == "playing"


def test_a_pause_is_undone_with_the_callers_transaction(people):
    game = started_game(people)
    with suppress(ZeroDivisionError), transaction.atomic():
        services.pause_game(game=game)
        raise ZeroDivisionError
    assert game_view(game, None)["status"] == "playing"


def test_time_is_added_to_a_bank_or_to_the_game(people, time):
    game = new_game(people[:1], rules=A_MINUTE, **CLOCKED)
    services.add_time(game=game, seconds=30)
    services.sit(game=game, user=people[0])
    services.add_time(game=game, seconds=5)
    services.add_time(game=game, seconds=100, seat=0)
    assert (seconds_left(game), game_seconds_left(game)) == (130, 95)


def test_added_time_revives_a_game_whose_limit_has_just_passed(people, time):
    game = started_game(people, rules=A_MINUTE)
    time.passes(64)
    assert game_view(game, None)["time_up"]
    services.add_time(game=game, seconds=300)
    assert (game_view(game, None)["time_up"], game_seconds_left(game)) == (False, 300)


@pytest.mark.parametrize("seat", [None, 0])
def test_time_cannot_be_added_where_there_is_no_clock(people, seat):
    with pytest.raises(Conflict, match="to add to"):
        services.add_time(game=started_game(people), seconds=60, seat=seat)


def test_the_games_own_stand_in_level_plays_its_timeouts(people, time):
    game = started_game(people[:1], turn_seconds=2, stand_in_level="easy")
    time.passes(8)
    assert {move["bot"] for move in game_record(game)["moves"] if move["seat"] == 0} == {"easy"}


def test_a_substitute_gets_the_cards_and_the_removed_player_none(people):
    ada, ben, cy, _ = people
    game = started_game([ada, ben])
    before = game_view(game, ada)
    replace(game, 0, cy)

    assert (game_view(game, ada)["hand"], game_view(game, cy)["hand"]) == (None, before["hand"])
    assert (open_games_of(ada).count(), open_games_of(cy).count()) == (0, 1)
    with pytest.raises(Forbidden):
        services.move(
            game_id=game.pk, player_id=ada.pk, seq=before["seq"], action=an_action(before)
        )
    kept = steady(game_view(game, cy))
    store.forget(game.pk)
    assert steady(game_view(game, cy)) == kept


def test_a_process_that_has_not_heard_of_a_replacement_shows_the_old_player_nothing(
    people, monkeypatch
):
    game = started_game(people[:2])
    view = game_view(game, people[0])
    take_turn(game, people)
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(store, "keep_once_committed", lambda steps: None)
        replace(game, 0, people[2])

    with pytest.raises(Forbidden):
        services.move(
            game_id=game.pk, player_id=people[0].pk, seq=view["seq"], action=an_action(view)
        )


def test_a_bot_that_replaces_the_last_absentee_starts_the_game(people):
    game = new_game(people[:2])
    services.sit(game=game, user=people[0])
    after = services.replace_player(game=game, seat=1, player_id=None, name="", bot_level="easy")
    assert (after.status, after.seats[1].name) == ("playing", "Otis")


def test_nobody_is_given_a_second_seat(people):
    with pytest.raises(Conflict, match="Ben already has a seat"):
        replace(started_game(people), 0, people[1])


def test_the_record_tells_a_stand_ins_moves_from_those_of_a_bot_that_took_the_seat(people, time):
    game = started_game(people[:2], turn_seconds=2)
    time.passes(2)
    services.replace_player(game=game, seat=0, player_id=None, name="Robo", bot_level="easy")
    play_out(game, people)

    record = game_record(game)
    assert [m["stand_in"] for m in record["moves"] if m["seat"] == 0] == [True] + [False] * 13
    (event,) = (event for event in record["events"] if event["type"] == "replaced")
    assert (event["seat"], event["was"], event["name"]) == (0, "Ada", "Robo")
    assert game_outcome(game).places is None


@pytest.mark.parametrize("make", [new_game, started_game])
def test_an_award_finishes_a_game_dealt_or_not(people, make):
    game, heard = make(people), []

    def hear(game_id, **_):
        heard.append(game_id)

    game_finished.connect(hear)
    services.pause_game(game=game)
    services.award_game(game=game, places=[2, 1], reason="Too late.")

    view, outcome = game_view(game, people[0]), game_outcome(game)
    assert (view["status"], view["winner"], view["end_reason"]) == ("finished", 1, "Too late.")
    assert (view["legal"], view["turn"], view["pause"], heard) == ([], None, None, [game.pk])
    assert (outcome.places, outcome.sheet["hands"]) == ((2, 1), [])
    assert [event["type"] for event in game_record(game)["events"][-2:]] == ["paused", "awarded"]
    with pytest.raises(Conflict, match="over"):
        services.award_game(game=game, places=[1, 2], reason="")


@pytest.mark.parametrize("places", [[1], [2, 2], [1, 3], [0, 1], [1, 2, 2]])
def test_an_award_needs_a_place_for_each_side(people, places):
    with pytest.raises(Invalid, match="each of the 2 sides"):
        services.award_game(game=new_game(people), places=places, reason="")
