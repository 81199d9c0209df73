"""Cards that partners pass: before the bidding, after a nil, and for a double nil."""

from dataclasses import dataclass
from typing import ClassVar

from .actions import BLIND_NIL, NIL, Action, Choose, Pass
from .cards import Card, Seat, card_name
from .errors import IllegalAction
from .hand import Hand, Turn, put, without
from .public import Phase
from .wording import counted


@dataclass(frozen=True)
class ChoosingTurn(Turn):
    """A turn in which `count` cards leave the player's hand."""

    count: int
    kind: ClassVar[type[Choose]]

    @property
    def amount(self) -> str:
        return counted(self.count, "card")

    def legal(self, hand: Hand) -> tuple[Action, ...]:
        return (self.kind(self.count),)

    def send(self, hand: Hand, cards: tuple[Card, ...]) -> Hand:
        raise NotImplementedError

    def apply(self, hand: Hand, action: Action) -> Hand:
        if not isinstance(action, self.kind):
            raise self.refuse(hand, action)
        if not len(action.cards) == action.choose == self.count:
            raise IllegalAction(f"Choose exactly {self.amount}.")
        held = hand.cards[self.seat]
        for card in action.cards:
            if card not in held:
                raise IllegalAction(f"You do not hold the {card_name(card)}.")
            if action.cards.count(card) > held.count(card):
                raise IllegalAction(f"You chose the {card_name(card)} more often than you hold it.")
        cards = put(hand.cards, self.seat, without(held, action.cards))
        return self.send(hand._replace(queue=hand.queue[1:], cards=cards), action.cards)


@dataclass(frozen=True)
class Swapping(ChoosingTurn):
    """Neither partner's cards arrive until both have chosen."""

    kind = Pass
    phase = Phase.PASS
    waiting = "Partners are swapping cards."

    def prompt(self, hand: Hand) -> str:
        return f"Choose {self.amount} to swap with your partner."

    def send(self, hand: Hand, cards: tuple[Card, ...]) -> Hand:
        partner = hand.partner(self.seat)
        hand = _note_passed(hand, self.seat, cards)
        coming = hand.in_transit[partner]
        if not coming:
            return hand._replace(in_transit=put(hand.in_transit, self.seat, cards))
        hand = hand._replace(in_transit=put(hand.in_transit, partner, ()))
        return hand.take_in(self.seat, coming).take_in(partner, cards)


@dataclass(frozen=True)
class Exchanging(ChoosingTurn):
    """The cards arrive at once, so the partner sees them before passing back."""

    back: bool = False
    kind = Pass
    phase = Phase.EXCHANGE
    waiting = "A nil bidder and their partner are exchanging cards."

    def prompt(self, hand: Hand) -> str:
        return f"Pass {self.amount} {'back ' if self.back else ''}to your partner."

    def send(self, hand: Hand, cards: tuple[Card, ...]) -> Hand:
        return _note_passed(hand, self.seat, cards).take_in(hand.partner(self.seat), cards)


def _note_passed(hand: Hand, seat: Seat, cards: tuple[Card, ...]) -> Hand:
    return hand._replace(passed=put(hand.passed, seat, hand.passed[seat] + cards))


def pass_cards(hand: Hand) -> Hand:
    count = hand.rules.deck.pass_cards
    return hand.then(*(Swapping(seat, count) for seat in hand.bidders)) if count else hand


def nil_exchanges(hand: Hand) -> Hand:
    """Each side exchanges once. With two nils it is for the one that moves more cards."""
    bidding = hand.rules.bidding
    counts: dict[object, int] = {NIL: bidding.nil_exchange, BLIND_NIL: bidding.blind_nil_exchange}
    turns: list[Turn] = []
    for first in hand.bidders[: hand.rules.sides]:
        pair = (first, hand.partner(first))
        bidder = max(pair, key=lambda seat: counts.get(hand.bids[seat], 0))
        count = counts.get(hand.bids[bidder], 0)
        if hand.replaced(hand.side(first)):
            if hand.all_nil(first) and bidding.double_nil_exchange:
                turns += (Swapping(seat, bidding.double_nil_exchange) for seat in pair)
        elif count:
            turns += (Exchanging(bidder, count), Exchanging(hand.partner(bidder), count, back=True))
    return hand.then(*turns)
