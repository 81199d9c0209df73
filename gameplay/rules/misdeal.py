"""Throwing in a hopeless hand."""

from collections import Counter
from dataclasses import dataclass

from .actions import Action, Ask, Continue, Misdeal
from .asking import AskingTurn, asked_by
from .cards import FACES, SPADES, Seat
from .choices import MisdealHand
from .hand import Hand
from .public import Phase

# With 17 or 18 cards most deals hold a long suit, and a table must get to play in the end.
MAX_REDEALS = 10
_ASK = Ask("misdeal")


def offer_misdeals(hand: Hand) -> Hand:
    if not hand.rules.deck.misdeal or hand.redeals >= MAX_REDEALS:
        return hand
    return hand.then(*map(MisdealChance, hand.bidders))


def qualifies(hand: Hand, seat: Seat) -> bool:
    lengths = Counter(hand.pack.suit[card] for card in hand.cards[seat])
    holds = {
        MisdealHand.NO_SPADES: lengths[SPADES] == 0,
        MisdealHand.ONE_SPADE: lengths[SPADES] == 1,
        MisdealHand.LONG_SUIT: max(lengths.values()) >= 7,
        MisdealHand.NO_FACES: FACES.isdisjoint(hand.cards[seat]),
    }
    return any(holds[kind] for kind in hand.rules.deck.misdeal)


@dataclass(frozen=True)
class MisdealChance(AskingTurn):
    phase = Phase.MISDEAL
    waiting = "The players are checking their hands for a misdeal."

    def needed(self, hand: Hand) -> bool:
        return hand.contract(hand.side(self.seat)) is None

    def prompt(self, hand: Hand) -> str:
        if qualifies(hand, self.seat):
            return "You may call a misdeal, or play this hand."
        return "Your hand is not a misdeal. Continue when you are ready."

    def legal(self, hand: Hand) -> tuple[Action, ...]:
        if not qualifies(hand, self.seat):
            return (Continue(),)
        if hand.rules.partnered and _ASK not in asked_by(hand, self.seat):
            return (Continue(), Misdeal(), _ASK)
        return (Continue(), Misdeal())

    def take(self, hand: Hand, action: Action) -> Hand:
        if action == _ASK:
            return self.ask(hand, action)
        return hand._replace(thrown_in_by=self.seat) if action == Misdeal() else hand

    def question(self, action: Action) -> str:
        return "Your partner could call a misdeal. Would you like a new deal?"

    def agreed(self, hand: Hand, action: Action) -> Hand:
        # The answer is only advice: the decision stays with the player who asked.
        return hand.then(self)
