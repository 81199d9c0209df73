"""Positions for a bot: the cards that matter are named, and the rest are dealt around them."""

from dataclasses import replace
from random import Random

from gameplay.bots import choose
from gameplay.rules import apply, view
from gameplay.rules.public import Score
from tests.gameplay.rules.tables import do, holding, start

BUDGET = 3000


def deal(*hands, preset="standard", **sections):
    """A game at its first decision. Seat 0 is on the dealer's left.

    Hands are filled up with the lowest cards left. One that names several cards gets no more of
    their suits, and "-H" is a void.
    """
    state = start(preset, **sections)
    pack, rules = state.hand.pack, state.rules
    named = [hand.split() for hand in hands] + [[]] * (rules.hands - len(hands))
    closed = [{pack.suit.get(card, card[1]) for card in cards if cards[1:]} for cards in named]
    dealt = [[card for card in cards if card[0] != "-"] for cards in named]
    rest = sorted(pack.cards, key=lambda card: (pack.rank[card], card))
    for card in (card for cards in dealt for card in cards):
        rest.remove(card)
    for seat in sorted(range(rules.hands), key=lambda seat: -len(closed[seat])):
        spare = [card for card in rest if pack.suit[card] not in closed[seat]]
        for card in spare[: rules.tricks - len(dealt[seat])]:
            rest.remove(card)
            dealt[seat].append(card)
        assert len(dealt[seat]) == rules.tricks, f"Seat {seat} cannot be filled."
    return holding(state, *map(" ".join, dealt))


def decision(state, level="standard", *, scores=None, **seen):
    """What the bot on turn does. `scores` and `seen` stand in for the hands that came before."""
    if scores:
        seen["scores"] = tuple(Score(score, 0) for score in scores)
    action = choose(level, replace(view(state, state.turn), **seen), Random(0), budget=BUDGET)
    apply(state, action)
    return action


def card_after(state, *moves, **seen):
    return decision(do(state, *moves), **seen).card
