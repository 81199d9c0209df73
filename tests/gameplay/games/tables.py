"""Setting up games and playing them through the services."""

from itertools import count
from random import Random

from rest_framework.test import APIClient

from gameplay import bots
from gameplay import rules as engine
from gameplay.games import services
from gameplay.games.selectors import game_view
from gameplay.games.services import SeatPlan
from tournaments.players.accounts import create_account

NAMES = ("Ada", "Ben", "Cy", "Di")
ONE_HAND = {"ending": {"max_hands": 1, "tie": "draw"}}
BOT = SeatPlan(bot_level="standard")
EXPERT = SeatPlan(bot_level="expert")
SEED = bytes(range(32))


def make_people(number=4):
    return [create_account(username=name.lower(), name=name) for name in NAMES[:number]]


def client_for(person):
    client = APIClient()
    client.force_authenticate(person)
    return client


def new_game(people, *, rules=ONE_HAND, kind="friendly", rest=BOT, **options):
    """The people take the first seats of four, and seat 0 is first to bid."""
    seats = [SeatPlan(person.name, person.pk) for person in people]
    seats += [rest] * (4 - len(seats))
    options = {"seed": SEED, "first_dealer": 3, **options}
    return services.create_game(rules=rules, seats=seats, kind=kind, **options)


def started_game(people, **options):
    game = new_game(people, **options)
    for person in people:
        services.sit(game=game, user=person)
    return game


def an_action(view):
    """A bid of 3 where there is one, else the first legal action."""
    three = {"type": "bid", "bid": 3}
    action = three if three in view["legal"] else view["legal"][0]
    return {**action, "cards": view["hand"][: action["choose"]]} if "choose" in action else action


def take_turn(game, people):
    person = people[game_view(game, None)["turn"]]
    view = game_view(game, person)
    services.move(game_id=game.pk, player_id=person.pk, seq=view["seq"], action=an_action(view))


def play_out(game, people):
    while game_view(game, None)["status"] == "playing":
        take_turn(game, people)


def game_with_a_claim(people, **options):
    """Four people's game, played until seat 0 leads with three cards or more that all win."""
    rules = engine.resolve_rules(ONE_HAND)
    for number in count():
        seed, moves = number.to_bytes(32), []
        state = engine.new_game(rules, seed, [""] * 4, 3)
        while not state.over and not (view := engine.view(state, state.turn)).rest_are_mine:
            moves.append((state.turn, bots.choose("standard", view, Random(0))))
            state = engine.apply(state, moves[-1][1])
        if state.turn == 0 and len(view.hand) >= 3:
            break
    game = started_game(people, seed=seed, **options)
    seq = game_view(game, None)["seq"]
    for seat, action in moves:
        made = {"player_id": people[seat].pk, "seq": seq, "action": action.to_json()}
        seq = services.move(game_id=game.pk, **made).seq
    return game


def steady(view):
    """A view without what differs each time it is asked for."""
    return {key: value for key, value in view.items() if key not in ("now", "type")}
