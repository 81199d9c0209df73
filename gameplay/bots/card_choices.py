"""Choosing cards outside the tricks: passes, discards, the draw, the cut and spare cards."""

from collections.abc import Callable
from dataclasses import replace

from gameplay.rules import Action, Card, View, pack_for
from gameplay.rules.actions import Choose, Discard, Draw, Give
from gameplay.rules.cards import SPADES

from .evaluation import appraiser, strength
from .nil_odds import nil_chance
from .seat import is_nil, my_hand, my_partner, my_side, offered

Hand = tuple[Card, ...]


def part_with_cards(view: View) -> Action:
    (request,) = offered(view, Choose)
    if is_nil(view, view.seat):
        kept = after_shedding(view, request.choose)
    elif is_nil(view, my_partner(view)) and not isinstance(request, Discard):
        return replace(request, cards=_safest_for_a_nil(view, request.choose))
    else:
        kept = _keep_best(view, request.choose, appraiser(view.rules).expected, from_top=False)
    cards = list(my_hand(view))
    for card in kept:
        cards.remove(card)
    return replace(request, cards=tuple(cards))


def after_shedding(view: View, count: int) -> Hand:
    """My hand without the cards that most endanger a nil."""
    judge = appraiser(view.rules)
    covered = my_partner(view) is not None

    def safety(hand: Hand) -> float:
        # The second term tells hopeless hands apart, such as those with two top spades.
        return nil_chance(judge, hand, covered=covered) - judge.expected(hand) / 1000

    return _keep_best(view, count, safety, from_top=True)


def draw(view: View) -> Action:
    """Keep a card that is better than the unseen one is likely to be."""
    assert view.drawn is not None
    pack = pack_for(view.rules)
    seen = {view.drawn, *my_hand(view), *view.discarded}
    unseen = [strength(pack, card) for card in pack.cards if card not in seen]
    return Draw(keep=strength(pack, view.drawn) * len(unseen) >= sum(unseen))


def give(view: View) -> Action:
    pack, side = pack_for(view.rules), my_side(view)

    def gain(action: Give) -> float:
        helps = (view.sides[action.seat] == side) != is_nil(view, action.seat)
        worth = 1.0 if action.card is None else strength(pack, action.card)
        return worth if helps else -worth

    return max(offered(view, Give), key=gain)


def _keep_best(view: View, count: int, worth: Callable[[Hand], float], *, from_top: bool) -> Hand:
    """Drop cards one at a time, each the top or the bottom of a suit, for the best hand left."""
    judge, hand = appraiser(view.rules), my_hand(view)
    for _ in range(count):
        ends = [cards[0 if from_top else -1] for cards in judge.by_suit(hand).values() if cards]
        places = [hand.index(card) for card in reversed(ends)]
        hand = max((hand[:place] + hand[place + 1 :] for place in places), key=worth)
    return hand


def _safest_for_a_nil(view: View, count: int) -> Hand:
    pack = pack_for(view.rules)
    ranked = sorted(
        my_hand(view), key=lambda card: pack.rank[card] + 7 * (pack.suit[card] == SPADES)
    )
    return tuple(ranked[:count])
