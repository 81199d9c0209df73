"""Hands played by the standard bot, from which the networks learn how people bid and play."""

import pickle
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from gameplay import rules as engine
from gameplay.bots import choose
from gameplay.rules import NIL, Action, Card, Phase, Seat, View
from gameplay.rules.actions import Bid

HANDS = {
    "standard": 7000,
    "solo": 2000,
    "new_york": 1000,
    "joker_joker_deuce_deuce": 800,
    "suicide": 400,
    "whiz": 300,
}
# The search tries bids that the standard bot would not make, so some are put in its mouth.
ODD_BIDS = 0.07


class Example(NamedTuple):
    view: View
    """As the last card of the hand is about to be played."""
    dealt: tuple[tuple[Card, ...], ...]
    opening: tuple[tuple[Card, ...], ...]
    odd: frozenset[Seat]


def examples(preset: str, folder: Path) -> list[Example]:
    """Played once, and then kept in the folder."""
    path = folder / f"{preset}.pickle"
    if not path.exists():
        played = _hands(preset)
        path.write_bytes(pickle.dumps([next(played) for _ in range(HANDS[preset])]))
    return pickle.loads(path.read_bytes())


def _hands(preset: str) -> Iterator[Example]:
    rng = Random(f"examples {preset}")
    while True:
        state, odd = engine.new_game(engine.PRESETS[preset].rules, rng.randbytes(32)), set()
        while state.turn is not None:
            view = engine.view(state, state.turn)
            action = choose("standard", view, rng)
            if view.phase in (Phase.BID, Phase.CONTRACT) and rng.random() < ODD_BIDS:
                action = _odd_bid(view, action, rng)
                odd.add(state.turn)
            if sum(view.cards_left) == 1:
                bare = replace(view, previous=None)
                yield Example(bare, state.hand.dealt, state.hand.opening, frozenset(odd))
                odd = set()
            state = engine.apply(state, action)


def _odd_bid(view: View, usual: Action, rng: Random) -> Action:
    number = usual.bid if isinstance(usual, Bid) and isinstance(usual.bid, int) else 0
    near = [Bid(number + 1), Bid(number + 1), Bid(number + 2), Bid(number - 1)]
    near += [Bid(NIL)] * 3 * (number <= 2)
    return rng.choice([bid for bid in near if bid in view.legal] or [usual])
