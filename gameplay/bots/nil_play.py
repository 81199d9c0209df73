"""Playing a nil, covering the partner's, and attacking an opponent's.

Covering and attacking give None where the nil has no bearing on the trick.
"""

from gameplay.rules import Card, Seat
from gameplay.rules.cards import SPADES

from .following import Trick, cheapest, most_dangerous
from .goals import likely_tricks, tricks_needed, wants_tricks
from .seat import my_side
from .table import Table


def lead_as_nil(table: Table) -> Card:
    def risk(card: Card) -> float:
        suit = table.suit[card]
        wins = 1.0
        for seat in table.to_play:
            helps = seat == table.partner and seat not in table.nils
            taken = table.can_beat if helps else table.forced_over
            wins *= 1 - taken(seat, card, suit)
        # The lowest card of a suit is what keeps its higher cards safe, so it is dear to spend.
        held = table.mine(suit)
        if len(held) > 1 and card == held[-1]:
            wins += 0.3 * (table.lower(held[-2]) / max(1, len(table.unseen[suit]))) ** 4
        return wins

    return min(table.legal, key=risk)


def follow_as_nil(table: Table, trick: Trick) -> Card:
    if trick.under:
        return most_dangerous(table, trick.under)
    return trick.over[0] if table.to_play else trick.over[-1]


def lead_to_cover(table: Table, nil: Seat) -> Card:
    def rating(card: Card) -> float:
        suit = table.suit[card]
        void = 1 - table.has(nil, suit)
        danger = table.forced_over(nil, card, suit)
        # Where the partner is out of the suit a low card will do, and lets them throw a danger.
        spent = table.rank[card] / 100 * (1 if void > 0.9 else -0.3)
        return 0.3 * void - 3 * danger - spent - 0.05 * (suit == SPADES)

    return max(table.legal, key=rating)


def follow_to_cover(table: Table, trick: Trick, nil: Seat) -> Card | None:
    if trick.winner == nil:
        return trick.over[0] if trick.over else None
    if nil not in table.to_play or not trick.over:
        return None
    danger = table.forced_over(nil, trick.best, trick.led)
    if danger < 0.02:
        return None
    left = {card: table.forced_over(nil, card, trick.led) for card in trick.over}
    least = min(left.values())
    return next(card for card in trick.over if left[card] <= least + 0.005)


def keep_cover(table: Table, trick: Trick) -> Card:
    """With no need of this trick, high cards are saved for the partner's sake, bags or not."""
    return cheapest(table, trick.under or trick.over)


def lead_to_attack(table: Table, nil: Seat) -> Card | None:
    if not _can_afford_to_duck(table):
        return None

    def rating(card: Card) -> float:
        suit = table.suit[card]
        caught = table.forced_over(nil, card, suit)
        for seat in table.to_play:
            if seat != nil and table.view.sides[seat] == table.view.sides[nil]:
                caught *= 1 - 0.8 * table.ruffs(seat, suit) * (suit != SPADES)
        # Even a lead that cannot catch the nil draws one of its low cards.
        return caught + 0.1 * table.has(nil, suit)

    best = max(table.legal, key=rating)
    return best if rating(best) > 0.05 else None


def follow_to_attack(table: Table, trick: Trick, nil: Seat) -> Card | None:
    if trick.winner == nil:
        if not trick.under:
            return None
        spare = cheapest if trick.void and wants_tricks(table) else most_dangerous
        return spare(table, trick.under)
    if nil not in table.to_play or not _can_afford_to_duck(table):
        return None
    if table.forced_over(nil, trick.best, trick.led) < 0.08:
        return None
    if not trick.under:
        return trick.over[0]
    return cheapest(table, trick.under) if trick.void else trick.under[-1]


def _can_afford_to_duck(table: Table) -> bool:
    needed, left = tricks_needed(table.view, my_side(table.view)), len(table.hand)
    partners = left / 4 if table.partner is not None else 0
    return needed > left or needed <= likely_tricks(table) + partners
