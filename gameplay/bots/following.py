"""Which card to play to a trick that has been led, to win tricks or to lose them."""

from gameplay.rules import Card
from gameplay.rules.cards import SPADES
from gameplay.rules.choices import CallName

from .table import Table

# A card this likely to stand is treated as a winner.
GOOD = 0.7


class Trick:
    """The trick in progress, and my cards split by whether they would take it over."""

    def __init__(self, table: Table) -> None:
        plays = table.view.trick
        self.led = table.suit[plays[0].card]
        self.winner, self.best = plays[table.pack.winning([play.card for play in plays])]
        self.over = [card for card in table.legal if table.pack.beats(card, self.best)]
        self.under = [card for card in table.legal if card not in self.over]
        self.void = table.suit[table.legal[0]] != self.led
        promised = (table.me, CallName.NO_TRUMP) in table.view.calls
        if promised and self.void and self.under:
            self.over = []


def follow_to_win(table: Table, trick: Trick) -> Card:
    if not trick.over:
        return cheapest(table, trick.under)
    chances = {card: table.stands(card, trick.led) for card in trick.over}
    best = max(chances.values())
    # A ruff is seldom overruffed, so a high spade is spent only to gain a good deal.
    slack = 0.3 if trick.void else 0.08
    winner = next(card for card in trick.over if chances[card] >= best - slack)
    if trick.winner == table.partner:
        standing = table.stands(trick.best, trick.led)
        improves = standing < GOOD and chances[winner] - standing > 0.3
        return winner if improves else cheapest(table, trick.under or trick.over)
    helped = table.partner in table.to_play and table.partner not in table.nils
    if chances[winner] >= GOOD and (trick.void or not helped or not table.higher(winner)):
        return winner
    if helped:
        return trick.over[0] if trick.void else _second_hand(table, trick)
    # Nobody is left to help, so the opponents must at least pay for the trick.
    return winner if best > 0.15 else trick.over[0]


def follow_to_lose(table: Table, trick: Trick) -> Card:
    if not table.to_play and trick.winner == table.partner and not trick.void:
        # The trick is ours in any case, so it may as well cost a high card.
        return table.legal[-1]
    if trick.under:
        return most_dangerous(table, trick.under)
    if table.stands(trick.over[0], trick.led) > 0.8:
        return trick.over[-1]
    return trick.over[0]


def cheapest(table: Table, cards: list[Card]) -> Card:
    """The card that is least likely to be missed. `cards` come lowest first."""
    lowest = {table.suit[card]: card for card in reversed(cards)}
    if len(lowest) == 1:
        return cards[0]
    can_ruff = bool(table.mine(SPADES))

    def cost(card: Card) -> float:
        if table.suit[card] == SPADES:
            return 2.0
        held = table.mine(table.suit[card])
        above = table.higher(held[0])
        last_guard = len(held) == above + 1
        honour = 0.6**above if last_guard and above <= 2 else 0.0
        return honour + 0.4 ** table.higher(card) / 2 + can_ruff * len(held) / 20

    return min(lowest.values(), key=cost)


def most_dangerous(table: Table, cards: list[Card]) -> Card:
    """The card that is most likely to win a trick that I do not want. `cards` come lowest first."""
    highest = {table.suit[card]: card for card in cards}
    if len(highest) == 1:
        return cards[-1]

    def danger(card: Card) -> float:
        suit = table.suit[card]
        if suit == SPADES:
            return 2.0
        unseen = len(table.unseen[suit])
        if not unseen:
            return 0.0
        # The lowest cards of a suit are the ones that must face its first rounds.
        rounds = zip(reversed(table.mine(suit)), (1.0, 0.6, 0.3, 0.1), strict=False)
        return sum(weight * (table.lower(held) / unseen) ** 2 for held, weight in rounds)

    return max(highest.values(), key=danger)


def _second_hand(table: Table, trick: Trick) -> Card:
    """Low, unless touching honours can force out the top card."""
    touching = [card for card in trick.over if table.higher(card) == 1]
    return touching[0] if len(touching) > 1 else table.legal[0]
