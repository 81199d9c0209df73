"""One hand in progress, hidden cards and all, and the turns that players take in it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeAlias, TypeVar

from .actions import BLIND_NIL, NIL, Action, BidValue
from .cards import Card, Seat, Side
from .choices import MOONS, REPLACING_CALLS, CallName, FirstBidder, Seating
from .errors import IllegalAction
from .pack import Pack
from .public import Announcement, MadeCall, Phase, Question, SeatCard, Trick
from .ruleset import RuleSet

Piles: TypeAlias = tuple[tuple[Card, ...], ...]
T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def without(cards: Iterable[Card], gone: Iterable[Card]) -> tuple[Card, ...]:
    """Removes one copy for each card named, which matters with two packs."""
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)


class Hand(NamedTuple):
    # A named tuple, because copying one with a change is several times quicker than a dataclass.
    rules: RuleSet
    pack: Pack
    number: int
    dealer: Seat
    redeals: int
    misdeal_by: Seat | None
    scores: tuple[int, ...]
    cancel_card: Card | None
    order: tuple[Seat, ...]

    stock: tuple[Card, ...]
    """Cards not yet dealt. What stays here is the widow."""
    dealt: Piles
    cards: Piles
    opening: Piles
    """The hands as play began."""
    in_transit: Piles
    """By giver: cards passed to a partner who has not chosen yet."""
    passed: Piles
    received: Piles
    discarded: Piles

    bids: tuple[BidValue | None, ...]
    announcements: tuple[Announcement | None, ...]
    team_bids: tuple[SideBid | None, ...]
    tricks_won: tuple[int, ...]

    stage: int = 0
    queue: tuple[Turn, ...] = ()
    thrown_in_by: Seat | None = None
    cut_given: tuple[SeatCard, ...] = ()
    unseen: frozenset[Seat] = frozenset()
    """Seats that may still bid blind, and so have not been shown their cards."""
    calls: tuple[MadeCall, ...] = ()
    questions: tuple[Question, ...] = ()
    declarer: Seat | None = None
    dummy: Seat | None = None
    trick: tuple[SeatCard, ...] = ()
    tricks: tuple[Trick, ...] = ()
    spades_broken: bool = False

    def __repr__(self) -> str:
        # Tracebacks and logs must not show anyone's cards.
        return f"<Hand {self.number}>"

    def then(self, *turns: Turn) -> Hand:
        """This hand with `turns` to be taken next."""
        return self._replace(queue=turns + self.queue)

    def side(self, seat: Seat) -> Side:
        return seat % self.rules.sides

    def partner(self, seat: Seat) -> Seat:
        """The seat opposite, or the seat itself where there are no partners."""
        return (seat + self.rules.sides) % self.rules.seats

    def clockwise(self, first: Seat) -> list[Seat]:
        seats = self.rules.seats
        return [(first + step) % seats for step in range(seats)]

    @property
    def bidders(self) -> list[Seat]:
        dealer_first = self.rules.bidding.first_bidder is FirstBidder.DEALER
        return self.clockwise(self.dealer if dealer_first else self.dealer + 1)

    @property
    def bids_itself(self) -> bool:
        return self.number == 1 and self.rules.bidding.first_hand_bids_itself

    @property
    def exposed(self) -> Seat | None:
        """The dummy, once the opening lead has turned it face up."""
        return self.dummy if self.trick or self.tricks else None

    def is_nil(self, seat: Seat) -> bool:
        return self.bids[seat] in (NIL, BLIND_NIL)

    def all_nil(self, seat: Seat) -> bool:
        return self.is_nil(seat) and self.is_nil(self.partner(seat))

    def side_calls(self, side: Side) -> set[CallName]:
        return {made.call for made in self.calls if self.side(made.seat) == side}

    def replaced(self, side: Side) -> bool:
        """Whether a moon or a double nil stands in for the side's contract."""
        return bool(self.calls) and not REPLACING_CALLS.isdisjoint(self.side_calls(side))

    def settled(self, seat: Seat) -> bool:
        """Whether the seat's side has made a bid that leaves its players nothing to add."""
        side = self.side(seat)
        return self.team_bids[side] is not None or self.replaced(side)

    def contract(self, side: Side) -> int | None:
        if self.replaced(side):
            return self.rules.tricks if MOONS & self.side_calls(side) else 0
        if team := self.team_bids[side]:
            return team.tricks
        if self.rules.seating is Seating.DUMMY and self.declarer not in (None, side):
            return None
        bids = [self.bids[seat] for seat in self.rules.side_seats[side]]
        if all(bid is None for bid in bids):
            return None
        return sum(bid for bid in bids if isinstance(bid, int))

    @property
    def total_bid(self) -> int:
        return sum(self.contract(side) or 0 for side in range(self.rules.sides))

    def take_in(self, seat: Seat, cards: tuple[Card, ...]) -> Hand:
        return self._replace(
            cards=put(self.cards, seat, self.pack.sort(self.cards[seat] + cards)),
            received=put(self.received, seat, self.received[seat] + cards),
        )


class SideBid(NamedTuple):
    """A contract that belongs to the side and not to either player."""

    tricks: int
    by: Seat
    blind: bool = False


@dataclass(frozen=True)
class Turn:
    """One decision by one seat. Each phase subclasses this in its own module."""

    seat: Seat
    phase: ClassVar[Phase]
    waiting: ClassVar[str]
    """What everyone else is told meanwhile."""

    def needed(self, hand: Hand) -> bool:
        """False skips the turn. Everyone sees a skip, so it may rest only on public facts."""
        return True

    def actor(self, hand: Hand) -> Seat:
        return self.seat

    def prompt(self, hand: Hand) -> str:
        raise NotImplementedError

    def legal(self, hand: Hand) -> tuple[Action, ...]:
        """Asked with this turn at the head of the queue."""
        raise NotImplementedError

    def take(self, hand: Hand, action: Action) -> Hand:
        """Carries out a legal action, on a hand whose queue no longer holds this turn."""
        raise NotImplementedError

    def refusal(self, hand: Hand, action: Action) -> str | None:
        """The rule that an illegal action breaks, where there is more to say than "not now"."""
        return None

    def apply(self, hand: Hand, action: Action) -> Hand:
        if action not in self.legal(hand):
            raise self.refuse(hand, action)
        return self.take(hand._replace(queue=hand.queue[1:]), action)

    def refuse(self, hand: Hand, action: Action) -> IllegalAction:
        reason = self.refusal(hand, action)
        return IllegalAction(reason or f"You cannot do that now. {self.prompt(hand)}")
