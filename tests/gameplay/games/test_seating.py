import pytest

from gameplay.games import services, store
from gameplay.games.models import Game
from gameplay.games.records import game_record
from gameplay.games.selectors import game_view, open_games_of
from gameplay.games.services import SeatPlan
from gameplay.refusals import Conflict, Forbidden, Invalid
from tests.gameplay.games.tables import BOT, new_game, play_out, started_game, take_turn

NONCE = "0123456789abcdef" * 2


def test_the_game_starts_when_every_person_has_sat(people):
    ada, ben = people[:2]
    game = new_game([ada, ben])
    services.sit(game=game, user=ada)
    waiting = game_view(game, ada)
    assert (waiting["status"], waiting["phase"], waiting["hand"]) == ("waiting", "waiting", None)
    assert [seat["sat"] for seat in waiting["seats"]] == [True, False, True, True]

    services.sit(game=game, user=ben)
    playing = game_view(game, ada)
    assert (playing["status"], len(playing["hand"])) == ("playing", 13)
    assert playing.keys() == waiting.keys()
    assert Game.objects.get().status == "playing"


def test_a_nonce_changes_the_deal_and_is_set_once(people):
    ada = people[0]

    def hand_dealt(*nonces, **options):
        game = new_game(people[:2], **options)
        for nonce in nonces:
            services.sit(game=game, user=ada, nonce=nonce)
        services.sit(game=game, user=people[1])
        return game_view(game, ada)["hand"]

    assert hand_dealt(NONCE) != hand_dealt(None)
    assert hand_dealt(NONCE, "f" * 32) == hand_dealt(NONCE.upper())
    assert hand_dealt(NONCE, use_nonces=False) == hand_dealt(None)


@pytest.mark.parametrize("nonce", ["", "abc", "g" * 32, NONCE + "\n"])
def test_a_nonce_is_32_hex_digits(people, nonce):
    with pytest.raises(Invalid, match="32 hex"):
        services.sit(game=new_game(people), user=people[0], nonce=nonce)


def test_open_seats_go_to_the_first_comers_and_the_host_fills_the_rest(people):
    ada, ben, cy, _ = people
    game = new_game([ada], rest=SeatPlan(), host_id=ada.pk)
    for _ in range(2):
        services.join(game=game, user=ben, name=ben.name)
    with pytest.raises(Forbidden, match="host"):
        services.fill_with_bots(game=game, by=ben)
    services.fill_with_bots(game=game, by=ada, level="easy")
    with pytest.raises(Forbidden, match="none is open"):
        services.sit(game=game, user=cy, name=cy.name)

    seats = game_view(game, None)["seats"]
    assert [seat["bot"] for seat in seats] == [None, None, "easy", "easy"]
    assert seats[1]["name"] == "Ben"
    store.forget(game.pk)
    assert game_view(game, None)["seats"] == seats
    assert [list(open_games_of(person)) for person in (ben, cy)] == [[game], []]


def test_a_bot_stands_in_for_a_no_show_until_they_sit(people):
    ada, ben = people[:2]
    game = new_game([ada, ben])
    services.sit(game=game, user=ada)
    services.hand_to_bot(game=game, seat=1, by=None)
    take_turn(game, people)
    view = game_view(game, ben)
    assert (view["turn"], view["seats"][1]["stand_in"], view["seats"][1]["name"]) == (
        0,
        True,
        "Ben",
    )

    services.sit(game=game, user=ben, nonce=NONCE)
    play_out(game, people)
    record = game_record(game)
    assert [move["stand_in"] for move in record["moves"] if move["seat"] == 1] == [
        True,
        *[False] * 13,
    ]
    assert not any(move["stand_in"] for move in record["moves"] if move["seat"] == 2)
    assert not any(record["nonces"])


def test_a_person_cannot_move_while_a_bot_holds_their_seat(people, queued):
    game = started_game(people)
    services.hand_to_bot(game=game, seat=0, by=people[3])
    view = game_view(game, people[0])
    assert view["legal"] == []
    with pytest.raises(Conflict, match="seat back"):
        services.move(
            game_id=game.pk, player_id=people[0].pk, seq=view["seq"], action={"type": "look"}
        )


def test_an_abandoned_game_offers_nothing_and_says_why(people):
    game = started_game(people)
    services.abandon_game(game=game, reason="The director entered a result.")
    services.abandon_game(game=game, reason="Again.")
    view = game_view(game, people[0])
    assert (view["status"], view["turn"], view["legal"]) == ("abandoned", None, [])
    assert view["end_reason"] == "The director entered a result."
    assert not open_games_of(people[0]).exists()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"seats": [BOT] * 3}, "need 4 seats, not 3"),
        ({"seats": [SeatPlan(bot_level="wizard")] * 4}, "level is one of"),
        ({"seats": [SeatPlan("Ada", 1)] * 4}, "Ada cannot have two seats"),
        ({"rules": {"preset": "bridge"}}, "no preset"),
        ({"side_names": ["Us"]}, "2 sides"),
        ({"first_dealer": 4}, "no seat 4"),
        ({"seed": b"short"}, "32 bytes"),
        ({"bank_seconds": 60}, "turn_seconds"),
    ],
)
def test_a_game_that_cannot_be_played_is_not_made(db, changes, words):
    with pytest.raises(Invalid, match=words):
        services.create_game(**{"rules": None, "seats": [BOT] * 4, "kind": "match", **changes})
    assert not Game.objects.exists()


def test_a_newcomer_sits_at_the_open_seat_that_they_name(people):
    ada, ben, *_ = people
    game = new_game([ada], rest=SeatPlan())
    assert services.sit(game=game, user=ben, name=ben.name, seat=2).seat_of(ben.pk) == 2
