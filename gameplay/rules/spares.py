"""The cards left over after an even deal."""

from dataclasses import dataclass

from .actions import Action, Discard, Give
from .cards import Card, Seat
from .choices import SpareCards, SpareDiscard
from .hand import Hand, Turn, put
from .passing import ChoosingTurn
from .play import lowest_club_holder
from .public import Phase


def pick_up_spares(hand: Hand) -> Hand:
    match hand.rules.deck.spare_cards:
        case SpareCards.DEALER:
            taker = hand.dealer
        case SpareCards.TWO_OF_CLUBS:
            taker = _two_of_clubs_holder(hand)
        case _:
            return hand
    hand = hand.take_in(taker, hand.stock)._replace(stock=())
    if hand.rules.deck.spare_discard is SpareDiscard.BEFORE_BIDDING:
        return discard_spares(hand)
    return hand


def _two_of_clubs_holder(hand: Hand) -> Seat:
    # Looked for by name first, since as a top trump it is not a club.
    holders = (seat for seat in hand.clockwise(hand.dealer + 1) if "2C" in hand.cards[seat])
    return next(holders, lowest_club_holder(hand))


def award_spares(hand: Hand) -> Hand:
    if hand.rules.deck.spare_cards is not SpareCards.HIGH_BID:
        return hand
    choosers = hand.bidders[:2]
    first, second = (hand.contract(hand.side(seat)) or 0 for seat in choosers)
    if first != second:
        choosers = [choosers[second > first]] * 2
    return hand.then(*map(Awarding, choosers))


def discard_spares(hand: Hand) -> Hand:
    extra = {seat: len(hand.cards[seat]) - hand.rules.tricks for seat in hand.bidders}
    return hand.then(*(Discarding(seat, count) for seat, count in extra.items() if count > 0))


@dataclass(frozen=True)
class Awarding(Turn):
    phase = Phase.SPARE
    waiting = "The spare cards are being handed out."

    def prompt(self, hand: Hand) -> str:
        return "Your side has won a spare card. Take it unseen, or give it to your partner?"

    def legal(self, hand: Hand) -> tuple[Action, ...]:
        return (Give(self.seat), Give(hand.partner(self.seat)))

    def take(self, hand: Hand, action: Action) -> Hand:
        assert isinstance(action, Give)
        return hand.take_in(action.seat, hand.stock[:1])._replace(stock=hand.stock[1:])


@dataclass(frozen=True)
class Discarding(ChoosingTurn):
    kind = Discard
    phase = Phase.DISCARD
    waiting = "A player who took spare cards is discarding."

    def prompt(self, hand: Hand) -> str:
        return f"Discard {self.amount}, face down."

    def send(self, hand: Hand, cards: tuple[Card, ...]) -> Hand:
        return hand._replace(discarded=put(hand.discarded, self.seat, cards))
