"""How likely a hand is to take no trick."""

from collections.abc import Iterable

from gameplay.rules import Card
from gameplay.rules.cards import SPADES

from .evaluation import Appraiser, Holding
from .odds import binomial

# The risk from an unbeatable card that is the lowest, second lowest... of its side suit. Later
# rounds matter less: by then somebody ruffs, or the card has been thrown away.
_SIDE_RISK = (0.85, 0.5, 0.22, 0.06)


def nil_chance(judge: Appraiser, hand: Iterable[Card], *, covered: bool) -> float:
    """`covered` is whether a partner will try to take the tricks that the nil would win."""
    suits = judge.by_suit(hand)
    spades = _spades_safe(judge, judge.holding(SPADES, suits.pop(SPADES)), covered)
    sides = 1.0
    for suit, cards in suits.items():
        sides *= _side_suit_safe(judge, judge.holding(suit, cards), covered)
    if judge.must_beat:
        return (spades * sides) ** 1.2
    # A short suit lets dangerous cards of the other side suits be thrown away.
    shortest = min(map(len, suits.values()))
    return spades**0.9 * sides ** {0: 0.5, 1: 0.6, 2: 0.9}.get(shortest, 1.1)


def _lowness(holding: Holding, place: int) -> float:
    """The share of the unseen cards that can be played under this one."""
    over = holding.above[place] + holding.twins[place] / 2
    return 1 - over / holding.unseen if holding.unseen else 1.0


def _side_suit_safe(judge: Appraiser, holding: Holding, covered: bool) -> float:
    steepness = judge.others + 2 if covered else judge.others * 0.6
    # With fewer players each holds more of a suit, so it goes round more often.
    stretch = min(1.0, 3.25 / judge.average)
    safe = 1.0
    for from_bottom, place in enumerate(reversed(range(len(holding.above)))):
        risk = _SIDE_RISK[min(int(from_bottom * stretch + 0.01), len(_SIDE_RISK) - 1)]
        if from_bottom * stretch < len(_SIDE_RISK):
            safe *= 1 - risk ** (1 if covered else 0.7) * _lowness(holding, place) ** steepness
    return safe


def _spades_safe(judge: Appraiser, holding: Holding, covered: bool) -> float:
    """Each spade needs a higher one to fall on it: the partner's by choice, another's by force."""
    helps = judge.in_play * ((1 / judge.others if covered else 0) + 0.12)
    safe = 1.0
    for place, above in enumerate(holding.above):
        uncovered = sum(binomial(above + holding.twins[place], helps)[: place + 1])
        safe *= 1 - uncovered * _lowness(holding, place) ** 0.5
    return safe * 0.5 ** max(0.0, len(holding.above) - judge.average)
