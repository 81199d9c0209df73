"""The tricks: who leads, which cards may be played, and who wins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .actions import PLAYS, Action, Play
from .cards import BIG_JOKER, CLUBS, SPADES, SUIT_NAMES, Card, Seat, card_name
from .choices import FirstLead, Seating, SpadesLead
from .errors import IllegalAction
from .hand import Hand, Turn, put, without
from .public import Phase, SeatCard, Trick


def open_play(hand: Hand) -> Hand:
    return hand._replace(opening=hand.cards, queue=(Playing(_first_leader(hand)),))


def _first_leader(hand: Hand) -> Seat:
    if hand.rules.seating is Seating.DUMMY:
        return hand.bidders[0]
    match hand.rules.play.first_lead:
        case FirstLead.LEFT_OF_DEALER:
            return (hand.dealer + 1) % hand.rules.seats
        case FirstLead.DEALER:
            return hand.dealer
        case FirstLead.LOWEST_CLUB:
            return lowest_club_holder(hand)


def lowest_club_holder(hand: Hand) -> Seat:
    """Counts from the dealer's left, who also stands in when nobody holds a club."""
    seats = hand.clockwise(hand.dealer + 1)
    clubs = reversed(hand.pack.ranks[CLUBS])
    return next((seat for club in clubs for seat in seats if club in hand.cards[seat]), seats[0])


def may_lead_spades(hand: Hand) -> bool:
    match hand.rules.play.spades_lead:
        case SpadesLead.BROKEN:
            return hand.spades_broken
        case SpadesLead.ANY_TIME:
            return True
        case SpadesLead.AFTER_THREE_TRICKS:
            return hand.spades_broken or len(hand.tricks) >= 3


# A duty is the cards that would meet it, and its wording. Duties bind in the order given, and
# one that the player cannot meet is waived, so some card is always playable.
_Duties = Iterator[tuple[Sequence[Card], str]]


def _leading_duties(hand: Hand, cards: Sequence[Card]) -> _Duties:
    play = hand.rules.play
    if not hand.tricks and play.first_lead is FirstLead.LOWEST_CLUB:
        yield hand.pack.of_suit(cards, CLUBS)[-1:], "The lowest club leads the first trick."
    if not may_lead_spades(hand):
        wait = "" if play.spades_lead is SpadesLead.BROKEN else ", or three tricks have been played"
        yield _plain(hand, cards), f"Spades cannot be led until they are broken{wait}."


def _following_duties(hand: Hand, cards: Sequence[Card]) -> _Duties:
    play, pack, led = hand.rules.play, hand.pack, hand.trick[0].card
    following = pack.of_suit(cards, pack.suit[led])
    yield following, _FOLLOW_SUIT[pack.suit[led]]
    if not hand.tricks:
        if play.first_trick_lowest_club:
            yield following[-1:], "Everyone plays their lowest club to the first trick."
        if not play.first_trick_trumps:
            yield _plain(hand, cards), "You may not trump the first trick."
    if play.big_joker_calls and led == BIG_JOKER:
        yield following[:1], "The big joker calls for your highest spade."
    if play.must_beat:
        played = [card for _, card in hand.trick]
        best = played[pack.winning(played)]
        beating = [card for card in cards if pack.beats(card, best)]
        yield beating, f"You must beat the {card_name(best)} if you can."


_FOLLOW_SUIT = {suit: f"You must follow suit: play a {name}." for suit, name in SUIT_NAMES.items()}


def _plain(hand: Hand, cards: Sequence[Card]) -> list[Card]:
    suit = hand.pack.suit
    return [card for card in cards if suit[card] != SPADES]


def _narrowing(hand: Hand, seat: Seat) -> _Duties:
    """The cards still allowed after each duty that binds."""
    held = hand.cards[seat]
    allowed: Sequence[Card] = held
    for meeting, reason in (_following_duties if hand.trick else _leading_duties)(hand, held):
        if allowed is not held:
            meeting = [card for card in meeting if card in allowed]
        if meeting:
            allowed = meeting
            yield allowed, reason


def forbidden_cards(hand: Hand, seat: Seat) -> dict[Card, str]:
    """The cards that `seat` holds and may not play, each with the first rule against it."""
    reasons: dict[Card, str] = {}
    for allowed, reason in _narrowing(hand, seat):
        reasons = {card: reason for card in hand.cards[seat] if card not in allowed} | reasons
    return reasons


def rest_are_sure(hand: Hand, seat: Seat) -> bool:
    """Whether the seat on lead wins every trick by playing from the top, on what it knows."""
    pack, held = hand.pack, hand.cards[seat]
    # Spades come first in a hand, so they must be leadable, and must draw every other trump.
    if hand.trick or held[0] in forbidden_cards(hand, seat):
        return False
    played = (card for trick in hand.tricks for _, card in trick.plays)
    out = pack.sort(without(pack.cards, (*held, *hand.discarded[seat], *played)))
    for suit in pack.ranks:
        mine, theirs = pack.of_suit(held, suit), pack.of_suit(out, suit)
        if suit == SPADES and len(mine) < min(len(theirs), len(held)):
            return False
        if any(pack.beats(theirs[0], card) for card in mine[: len(theirs)]):
            return False
    return True


@dataclass(frozen=True)
class Playing(Turn):
    phase = Phase.PLAY
    waiting = "Waiting for a card."

    def actor(self, hand: Hand) -> Seat:
        if self.seat == hand.exposed and hand.declarer is not None:
            return hand.declarer
        return self.seat

    def prompt(self, hand: Hand) -> str:
        source = " from the dummy" if self.seat == hand.exposed else ""
        return f"{'Play' if hand.trick else 'Lead'} a card{source}."

    def legal(self, hand: Hand) -> tuple[Action, ...]:
        forbidden = forbidden_cards(hand, self.seat)
        return tuple(PLAYS[c] for c in dict.fromkeys(hand.cards[self.seat]) if c not in forbidden)

    def apply(self, hand: Hand, action: Action) -> Hand:
        if not isinstance(action, Play):
            raise self.refuse(hand, action)
        seat, card = self.seat, action.card
        if card not in hand.cards[seat]:
            holder = "The dummy does" if seat == hand.exposed else "You do"
            raise IllegalAction(f"{holder} not hold the {card_name(card)}.")
        for allowed, reason in _narrowing(hand, seat):
            if card not in allowed:
                raise IllegalAction(reason)
        hand = hand._replace(
            cards=put(hand.cards, seat, without(hand.cards[seat], (card,))),
            trick=(*hand.trick, SeatCard(seat, card)),
            spades_broken=hand.spades_broken or hand.pack.suit[card] == SPADES,
            queue=_TO_PLAY[hand.order[(hand.order.index(seat) + 1) % len(hand.order)]],
        )
        return _gather_trick(hand) if len(hand.trick) == len(hand.order) else hand


_TO_PLAY = [(Playing(seat),) for seat in range(6)]


def _gather_trick(hand: Hand) -> Hand:
    winner = hand.trick[hand.pack.winning([card for _, card in hand.trick])].seat
    return hand._replace(
        trick=(),
        tricks=(*hand.tricks, Trick(hand.trick, winner)),
        tricks_won=put(hand.tricks_won, winner, hand.tricks_won[winner] + 1),
        queue=_TO_PLAY[winner] if hand.cards[winner] else (),
    )
