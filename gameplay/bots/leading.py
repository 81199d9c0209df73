"""Which card to lead, to win tricks or to lose them."""

from gameplay.rules import Card
from gameplay.rules.cards import SPADES

from .table import Table


def lead_to_win(table: Table) -> Card:
    suits = dict.fromkeys(table.suit[card] for card in table.legal)
    options = [
        _spade_lead(table) if suit == SPADES else _side_lead(table, table.mine(suit))
        for suit in suits
    ]
    return max(options)[1]


def lead_to_lose(table: Table) -> Card:
    def rating(card: Card) -> float:
        suit = table.suit[card]
        ours = table.stands(card, suit)
        if table.partner is not None:
            ours += table.forced_over(table.partner, card, suit) / 2
        # The others may duck as well, so few cards under mine is what really makes it lose.
        under = table.lower(card) / max(1, len(table.unseen[suit]))
        return ours + under / 2 + len(table.mine(suit)) / 50

    return min(table.legal, key=rating)


def _side_lead(table: Table, cards: list[Card]) -> tuple[float, Card]:
    """The best lead from a side suit, and how good it is."""
    top, low = cards[0], cards[-1]
    suit = table.suit[top]
    unruffed = 1.0
    for seat in table.opponents:
        if seat not in table.nils:
            unruffed *= 1 - table.ruffs(seat, suit)
    above = table.higher(top)
    backed = len(cards) > 1 and table.higher(cards[1]) == above
    if not above and unruffed > 0.5:
        # An ace on its own catches more when somebody else opens the suit.
        opened = any(table.suit[card] == suit for card in table.played)
        return (0.1 + 0.6 * (backed or opened)) * unruffed, top
    rating = -0.5 * (1 - unruffed)
    if table.partner is not None:
        rating += table.ruffs(table.partner, suit) * (0.3 + 0.7 * unruffed)
    if above == 1 and backed:
        return rating + 0.35, top
    spades = table.mine(SPADES)
    if len(cards) <= 2 and spades and table.higher(spades[-1]):
        rating += 0.45 if len(cards) == 1 else 0.15
    # An honour does better when the suit is led up to it.
    rating -= {1: 0.3, 2: 0.12}.get(above, 0.0)
    return rating, low


def _spade_lead(table: Table) -> tuple[float, Card]:
    spades = table.mine(SPADES)
    top, low = spades[0], spades[-1]
    theirs = max(table.has(seat, SPADES) for seat in table.opponents)
    if theirs < 0.05:
        return -0.6, low
    fair_share = len(table.unseen[SPADES]) / (len(table.view.order) - 1)
    longer = len(spades) - fair_share
    if not table.higher(top):
        return 0.1 + 0.2 * longer, top
    if len(spades) > 1 and table.higher(spades[1]) == 1:
        return 0.15 * longer, top
    return -0.35 + 0.15 * longer, low
