"""Seeded random rule sets and random play, shared by the tests, the stored games and benchmarks."""

from dataclasses import replace

from gameplay.rules import PRESETS, RulesError, apply, legal, options, resolve_rules
from gameplay.rules.actions import Announce, Bid, Blind, Choose, Raise


def random_value(rng, option):
    if option.nullable and rng.random() < 0.2:
        return None
    values = [choice.value for choice in option.choices]
    if option.kind == "bool":
        return rng.random() < 0.6
    if option.kind == "int":
        low, high = option.range
        if low < 0:
            return rng.randint(-600, high)
        return rng.randint(low, rng.choice([low + 3, 13 if high <= 100 else 300]))
    if option.kind == "choice":
        return rng.choice(values)
    return rng.sample(values, rng.randint(0, 2 if option.name == "removed" else len(values)))


def random_rules(rng, max_hands=3):
    """Starts from a preset, and keeps each random change that the engine accepts."""
    spec = {"preset": rng.choice(list(PRESETS)), "ending": {"max_hands": max_hands}}
    rules = resolve_rules(spec)
    changes = [option for option in options() if option.key != "ending.max_hands"]
    for option in sorted(rng.sample(changes, rng.randint(5, 45)), key=changes.index):
        spec, value = rules.to_json(), random_value(rng, option)
        if option.name == "blind_behind" and rng.random() < 0.6:
            value = 0
        (spec if option.key == "seating" else spec[option.section])[option.name] = value
        try:
            rules = resolve_rules(spec)
        except RulesError:
            continue
    return rules


def _weight(action):
    """Favours modest bids, so that contracts are made as well as missed."""
    match action:
        case Bid(int(tricks)) | Blind(tricks) | Raise(tricks) | Announce(tricks):
            return 1 if 1 <= tricks <= 5 else 0.15
    return 1


def random_action(rng, state):
    actions = legal(state)
    (action,) = rng.choices(actions, map(_weight, actions))
    if isinstance(action, Choose):
        cards = rng.sample(state.hand.cards[state.turn], action.choose)
        return replace(action, cards=tuple(cards))
    return action


def random_moves(rng, state):
    """Yields each action with the state after it, to the end of the game."""
    while not state.over:
        action = random_action(rng, state)
        state = apply(state, action)
        yield action, state
