"""Getting the cards to the players: the shuffle, the French cut, the deal and the draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from .actions import Action, Draw, Give
from .cards import Card, Seat, card_name
from .choices import Seating
from .hand import Hand, Turn, put, without
from .pack import pack_for
from .public import Phase, SeatCard
from .ruleset import RuleSet
from .shuffle import Stream


def shuffled_hand(
    rules: RuleSet,
    seed: bytes,
    nonces: Sequence[str],
    *,
    number: int,
    dealer: Seat,
    scores: tuple[int, ...],
    redeals: int = 0,
    misdeal_by: Seat | None = None,
) -> Hand:
    pack, stream = pack_for(rules), Stream(seed, nonces, number, redeals)
    stock = stream.shuffle(pack.cards)
    cancel_card = rules.scoring.bag_cancel_card
    if cancel_card == "cut":
        # Cut from the unshuffled pack, so that the card says nothing about where it lies.
        cancel_card = pack.cards[stream.below(len(pack.cards))]
    empty, unsaid = ((),) * rules.hands, (None,) * rules.hands
    return Hand(
        rules=rules,
        pack=pack,
        number=number,
        dealer=dealer,
        redeals=redeals,
        misdeal_by=misdeal_by,
        scores=scores,
        cancel_card=cancel_card,
        order=tuple(range(rules.hands)),
        stock=stock,
        dealt=empty,
        cards=empty,
        opening=empty,
        in_transit=empty,
        passed=empty,
        received=empty,
        discarded=empty,
        bids=unsaid,
        announcements=unsaid,
        team_bids=(None,) * rules.sides,
        tricks_won=(0,) * rules.hands,
    )


def french_cut(hand: Hand) -> Hand:
    if not hand.rules.deck.french_cut:
        return hand
    *others, cutter, dealer = hand.clockwise(hand.dealer + 1)
    return hand.then(*(Cutting(cutter, to) for to in (*others, cutter, dealer)))


def cut_cards(hand: Hand) -> tuple[Card, ...]:
    """The face-up cards of the French cut that are still to be given."""
    return hand.stock[: 4 - len(hand.cut_given)] if hand.rules.deck.french_cut else ()


@dataclass(frozen=True)
class Cutting(Turn):
    to: Seat
    phase = Phase.FRENCH_CUT
    waiting = "The cut cards are being shared out."

    def prompt(self, hand: Hand) -> str:
        places = ("yourself", "the player on your left", "the player opposite")
        who = (*places, "the player on your right")[(self.to - self.seat) % 4]
        return f"Choose a card for {who}."

    def legal(self, hand: Hand) -> tuple[Action, ...]:
        return tuple(Give(self.to, card) for card in cut_cards(hand))

    def take(self, hand: Hand, action: Action) -> Hand:
        assert isinstance(action, Give)
        assert action.card
        return hand._replace(
            stock=without(hand.stock, [action.card]),
            cards=put(hand.cards, self.to, (action.card,)),
            cut_given=(*hand.cut_given, SeatCard(self.to, action.card)),
        )


def deal(hand: Hand) -> Hand:
    rules = hand.rules
    if rules.seating is Seating.TWO:
        return hand
    order = [*hand.clockwise(hand.dealer + 1), *range(rules.seats, rules.hands)]
    used = rules.tricks * len(order) - len(hand.cut_given)
    cards = tuple(
        hand.pack.sort(held + hand.stock[order.index(seat) : used : len(order)])
        for seat, held in enumerate(hand.cards)
    )
    return hand._replace(stock=hand.stock[used:], cards=cards, dealt=cards)


def draw(hand: Hand) -> Hand:
    if hand.rules.seating is not Seating.TWO:
        return hand
    return hand.then(*map(Drawing, hand.clockwise(hand.dealer + 1) * hand.rules.tricks))


@dataclass(frozen=True)
class Drawing(Turn):
    phase = Phase.DRAW
    waiting = "A card is being drawn."

    def prompt(self, hand: Hand) -> str:
        return f"Keep the {card_name(hand.stock[0])}, or discard it and take the next card?"

    def legal(self, hand: Hand) -> tuple[Action, ...]:
        return (Draw(True), Draw(False))

    def take(self, hand: Hand, action: Action) -> Hand:
        top, under = hand.stock[:2]
        kept, thrown = (top, under) if action == Draw(True) else (under, top)
        cards = put(hand.cards, self.seat, hand.pack.sort((*hand.cards[self.seat], kept)))
        return hand._replace(
            stock=hand.stock[2:],
            cards=cards,
            dealt=cards,
            discarded=put(hand.discarded, self.seat, (*hand.discarded[self.seat], thrown)),
        )
