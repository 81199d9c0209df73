"""Games set up for one rule at a time. Seat 0 is always on the first dealer's left."""

from dataclasses import replace

from gameplay.rules import apply, legal, new_game, parse_action, resolve_rules, view
from gameplay.rules.actions import Bid, Choose, Play

SEED = bytes(range(32))
SUITS = [" ".join(rank + suit for rank in "AKQJT98765432") for suit in "SHDC"]
"""A deal in which seat 0 holds every spade, 1 the hearts, 2 the diamonds and 3 the clubs."""


def start(preset="standard", *, cards=None, seed=SEED, **sections):
    rules = resolve_rules({"preset": preset, **sections})
    state = new_game(rules, seed, [], first_dealer=rules.seats - 1)
    return holding(state, *cards) if cards else state


def holding(state, *hands):
    cards = tuple(state.hand.pack.sort(hand.split()) for hand in hands)
    return replace(state, hand=state.hand._replace(cards=cards, dealt=cards))


def do(state, *moves):
    """A move is an action, its JSON, a bid or a card."""
    for move in moves:
        if isinstance(move, dict):
            move = parse_action(move)
        elif isinstance(move, int) or move in ("nil", "blind_nil"):
            move = Bid(move)
        elif isinstance(move, str):
            move = Play(move)
        state = apply(state, move)
    return state


def quiet_move(state):
    """The first legal action that is not a nil, which declines whatever can be declined."""
    action = next((action for action in legal(state) if action != Bid("nil")), Bid("nil"))
    if isinstance(action, Choose):
        return replace(action, cards=view(state, state.turn).hand[: action.choose])
    return action


def until(state, phase):
    while state.phase != phase:
        state = apply(state, quiet_move(state))
    return state


def finish_hand(state):
    done = len(state.finished)
    while len(state.finished) == done:
        state = apply(state, quiet_move(state))
    return state


def in_play(*hands, preset="standard", **sections):
    """A position on the first trick, with seat 0 to lead."""
    return holding(until(start(preset, **sections), "play"), *hands)


def playable(state):
    return " ".join(action.card for action in legal(state))


def bids(state):
    return [action.bid for action in legal(state) if isinstance(action, Bid)]
