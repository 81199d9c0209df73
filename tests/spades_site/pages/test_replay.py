from random import Random

import pytest

from gameplay.games import services
from gameplay.games.models import Game
from gameplay.games.records import game_record
from gameplay.games.replaying import moments
from gameplay.games.services import SeatPlan
from gameplay.games.verifying import verify
from tests.events import Event, work
from tests.gameplay.games.tables import make_people, new_game, started_game, take_turn
from tests.gameplay.rules.random_games import random_rules
from tournaments.matches.stand_ins import seat_bots_for_absent

pytestmark = pytest.mark.django_db(transaction=True)


def test_under_any_rules_the_moments_go_from_the_deal_to_the_last_trick():
    rng = Random(3)
    for _ in range(12):
        rules = random_rules(rng, 2)
        seats = [SeatPlan(bot_level="easy")] * rules.seats
        game = services.create_game(
            rules=rules, seats=seats, kind="friendly", seed=rng.randbytes(32)
        )
        record = game_record(game)
        hand = record["hands"][-1]
        steps = moments(game, hand["number"])
        assert len(steps) == 1 + sum(move["hand"] == hand["number"] for move in record["moves"])
        assert [list(cards) for cards in steps[-len(hand["plays"]) - 1].cards] == hand["cards"]
        assert [step.taker for step in steps if step.taker is not None] == hand["winners"]
        assert not any(steps[-1].cards)


def test_the_page_marks_a_stand_ins_moves_and_offers_the_record(client):
    people = make_people(1)
    game = started_game(people)
    take_turn(game, people)
    services.hand_to_bot(game=game, seat=0, by=None)

    page = client.get(f"/games/{game.pk}/replay/")
    assert (page.text.count("Made by a bot"), "Ada bids 3." in page.text) == (13, True)
    file = client.get(f"/games/{game.pk}/record.json")
    assert file["Content-Disposition"].startswith("attachment")
    assert verify(file.content).stand_in_moves == 13
    for hand in ("0", "2", "x", "9" * 5000):
        assert client.get(f"/games/{game.pk}/replay/", {"hand": hand}).status_code == 404


def test_nothing_is_shown_of_a_game_in_play_or_called_off(client):
    game = started_game(make_people(1))
    for _ in range(2):
        for route in ("replay/", "record.json"):
            page = client.get(f"/games/{game.pk}/{route}")
            assert (page.status_code, "No replay" in page.text) == (409, True)
        services.abandon_game(game=game, reason="Rain.")


@pytest.mark.parametrize(("make", "words"), [(new_game, "before any"), (started_game, "ends here")])
def test_an_awarded_game_has_a_replay(client, make, words):
    game = make(make_people(1))
    services.award_game(game=game, places=[1, 2], reason="<b>100%</b>")
    page = client.get(f"/games/{game.pk}/replay/").text
    assert (words in page, "<b>100%" in page) == (True, False)


def test_a_duplicate_replay_is_for_its_own_table_until_the_round_ends(client):
    event = Event({"format": "duplicate", "options": {"deals": 1}}, venue="online")
    first, second = event.cards(called=True)
    game = Game.objects.get(pk=first.open_game.id)
    seat_bots_for_absent(tournament=event.tournament, match=first.match, by=event.organizer)
    work()
    routes = [f"/games/{game.pk}/{route}" for route in ("replay/", "record.json")]

    client.force_login(second.sides[0].players[0])
    assert [client.get(route).status_code for route in routes] == [404, 404]
    client.force_login(first.sides[0].players[0])
    page, file = map(client.get, routes)
    assert (page.status_code, file.json()["seed"]) == (200, None)
    assert bytes(game.seed).hex() not in page.text


def test_a_replaced_player_is_told_so(client):
    ada, ben = make_people(2)
    client.force_login(ada)
    for kind in ("friendly", "match"):
        game = started_game([ada], kind=kind)
        services.replace_player(game=game, seat=0, player_id=ben.pk, name="Ben")
        assert "given to someone else" in client.get(f"/games/{game.pk}/", follow=True).text
