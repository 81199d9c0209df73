"""The bidding: one bid a player, or one a team, and the second round."""

from collections.abc import Sequence
from dataclasses import dataclass

from .actions import NIL, Action, Announce, Bid, BidValue, Call, Continue, Raise
from .asking import AskingTurn
from .bid_limits import Bidder, allowed_bids, bid_fault, contract_fault, contract_range
from .calls import calls_in_place_of_a_bid, make_call
from .cards import SPADES
from .choices import CallName, Constraint, Seating, Style, Zero
from .hand import Hand, SideBid, Turn, put
from .public import Announcement, Phase

MAX_POSSIBLES = 4


def open_bidding(hand: Hand) -> Hand:
    if hand.bids_itself:
        return hand
    if hand.rules.bidding.style is Style.INDIVIDUAL:
        return hand.then(*map(OwnBid, hand.bidders))
    turns: list[Turn] = []
    for first in hand.bidders[: hand.rules.sides]:
        second = hand.partner(first)
        turns += (Announcing(first), Announcing(second), NamingContract(second))
    return hand.then(*turns)


def second_round(hand: Hand) -> Hand:
    if hand.bids_itself or not hand.rules.bidding.second_round:
        return hand
    # Whoever of a side spoke last, and is not nil, speaks for it.
    speakers = {hand.side(seat): seat for seat in hand.bidders if not hand.is_nil(seat)}
    sides = map(hand.side, hand.bidders[: hand.rules.sides])
    return hand.then(*(Raising(speakers[side]) for side in sides if side in speakers))


def _matches_total(hand: Hand, added: BidValue) -> bool:
    if not hand.rules.bidding.total_cannot_match:
        return False
    return hand.total_bid + (added if isinstance(added, int) else 0) == hand.rules.tricks


def _sentence(fault: str | None) -> str | None:
    return f"{fault[0].upper()}{fault[1:]}." if fault else None


def _total_refusal(hand: Hand) -> str:
    return f"The table's bids may not add up to {hand.rules.tricks}."


@dataclass(frozen=True)
class BiddingTurn(AskingTurn):
    """What every first-round turn shares: a moon or a double nil may be called instead."""

    waiting = "Waiting for a bid."

    def needed(self, hand: Hand) -> bool:
        return hand.bids[self.seat] is None and not hand.settled(self.seat)

    def bids(self, hand: Hand) -> Sequence[Action]:
        raise NotImplementedError

    def place(self, hand: Hand, action: Action) -> Hand:
        assert isinstance(action, Bid)
        return hand._replace(bids=put(hand.bids, self.seat, action.bid))

    def legal(self, hand: Hand) -> tuple[Action, ...]:
        return (*self.bids(hand), *calls_in_place_of_a_bid(hand, self.seat))

    def apply(self, hand: Hand, action: Action) -> Hand:
        if action == Bid(0) and action not in self.legal(hand) and Bid(NIL) in self.legal(hand):
            action = Bid(NIL)
        return super().apply(hand, action)

    def take(self, hand: Hand, action: Action) -> Hand:
        if not isinstance(action, Call):
            return self.place(hand, action)
        return self.agreed(hand, action) if action.call is CallName.MOON else self.ask(hand, action)

    def question(self, action: Action) -> str:
        return "Your partner wants to call a double nil. Do you agree?"

    def agreed(self, hand: Hand, action: Action) -> Hand:
        assert isinstance(action, Call)
        return make_call(hand, self.seat, action.call)

    def unmatched(self, hand: Hand, bids: Sequence[BidValue]) -> list[Action]:
        """Holds the last bid to `total_cannot_match`, unless that would leave none."""
        if hand.rules.bidding.total_cannot_match and not any(
            turn.needed(hand) for turn in hand.queue[1:]
        ):
            bids = [bid for bid in bids if not _matches_total(hand, bid)] or bids
        return [Bid(bid) for bid in bids]


@dataclass(frozen=True)
class OwnBid(BiddingTurn):
    phase = Phase.BID

    def prompt(self, hand: Hand) -> str:
        if hand.rules.seating is Seating.DUMMY:
            return "How many tricks would you take together with the dummy?"
        return "How many tricks will you take?"

    def bidder(self, hand: Hand) -> Bidder:
        rules, partner = hand.rules, hand.bids[hand.partner(self.seat)]
        closes = partner is not None or not rules.partnered
        counted = rules.bidding.constraint in (Constraint.WHIZ, Constraint.MIRROR)
        spades = len(hand.pack.of_suit(hand.cards[self.seat], SPADES)) if counted else 0
        return Bidder(rules.bidding, rules.tricks, partner, closes, spades)

    def bids(self, hand: Hand) -> Sequence[Action]:
        return self.unmatched(hand, allowed_bids(self.bidder(hand)))

    def refusal(self, hand: Hand, action: Action) -> str | None:
        if not isinstance(action, Bid):
            return None
        bidder, bid = self.bidder(hand), action.bid
        if bid == 0 and bidder.rules.zero is Zero.NIL:
            bid = NIL
        if bid in allowed_bids(bidder):
            return _total_refusal(hand)
        return _sentence(bid_fault(bidder, bid))


@dataclass(frozen=True)
class Announcing(BiddingTurn):
    phase = Phase.ANNOUNCE
    waiting = "A side is talking over its bid."

    def prompt(self, hand: Hand) -> str:
        return "Tell your partner your sure tricks and your possibles."

    def bids(self, hand: Hand) -> Sequence[Action]:
        tricks = hand.rules.tricks
        said = [
            Announce(sure, possible)
            for sure in range(tricks + 1)
            for possible in range(min(MAX_POSSIBLES, tricks - sure) + 1)
        ]
        return [Bid(NIL), *said] if self.may_go_nil(hand) else said

    def may_go_nil(self, hand: Hand) -> bool:
        side = hand.side(self.seat)
        others_done = not any(hand.side(t.seat) != side and t.needed(hand) for t in hand.queue)
        # A second nil leaves no contract to name, so it can be the table's last bid.
        last = others_done and hand.is_nil(hand.partner(self.seat))
        return hand.rules.bidding.zero is Zero.NIL and not (last and _matches_total(hand, NIL))

    def refusal(self, hand: Hand, action: Action) -> str | None:
        if isinstance(action, Announce):
            return (
                f"Announce at most {hand.rules.tricks} tricks in all, "
                f"with up to {MAX_POSSIBLES} of them possibles."
            )
        return None

    def place(self, hand: Hand, action: Action) -> Hand:
        if not isinstance(action, Announce):
            return super().place(hand, action)
        said = Announcement(action.sure, action.possible)
        return hand._replace(announcements=put(hand.announcements, self.seat, said))


@dataclass(frozen=True)
class NamingContract(BiddingTurn):
    phase = Phase.CONTRACT

    def needed(self, hand: Hand) -> bool:
        return not hand.settled(self.seat) and not hand.all_nil(self.seat)

    def prompt(self, hand: Hand) -> str:
        return "Name your side's contract."

    def contracts(self, hand: Hand) -> range:
        bidding = hand.rules.bidding
        return contract_range(bidding, hand.rules.tricks, 0 if bidding.zero is Zero.PLAIN else 1)

    def bids(self, hand: Hand) -> Sequence[Action]:
        return self.unmatched(hand, self.contracts(hand))

    def refusal(self, hand: Hand, action: Action) -> str | None:
        if not isinstance(action, Bid) or not isinstance(action.bid, int):
            return None
        contracts = self.contracts(hand)
        if action.bid in contracts:
            return _total_refusal(hand)
        fault = contract_fault(hand.rules.bidding, action.bid)
        return _sentence(fault or f"a contract is from {contracts[0]} to {contracts[-1]}")

    def place(self, hand: Hand, action: Action) -> Hand:
        assert isinstance(action, Bid)
        assert isinstance(action.bid, int)
        bid = SideBid(action.bid, self.seat)
        return hand._replace(team_bids=put(hand.team_bids, hand.side(self.seat), bid))


@dataclass(frozen=True)
class Raising(Turn):
    phase = Phase.RAISE
    waiting = "A side is deciding whether to raise its contract."

    def needed(self, hand: Hand) -> bool:
        side = hand.side(self.seat)
        team = hand.team_bids[side]
        return not hand.replaced(side) and not (team and team.blind)

    def contract(self, hand: Hand) -> int:
        return hand.contract(hand.side(self.seat)) or 0

    def prompt(self, hand: Hand) -> str:
        return f"Keep your contract of {self.contract(hand)}, or raise it?"

    def legal(self, hand: Hand) -> tuple[Action, ...]:
        now = self.contract(hand)
        higher = contract_range(hand.rules.bidding, hand.rules.tricks, now + 1)
        return (Continue(), *(Raise(to) for to in higher if not _matches_total(hand, to - now)))

    def refusal(self, hand: Hand, action: Action) -> str | None:
        if not isinstance(action, Raise):
            return None
        if action.to <= self.contract(hand):
            return "A contract can be raised, but never lowered."
        if action.to > hand.rules.tricks:
            return f"A contract can be raised to {hand.rules.tricks} at most."
        return _sentence(contract_fault(hand.rules.bidding, action.to)) or _total_refusal(hand)

    def take(self, hand: Hand, action: Action) -> Hand:
        if not isinstance(action, Raise):
            return hand
        side = hand.side(self.seat)
        if team := hand.team_bids[side]:
            raised = team._replace(tricks=action.to)
            return hand._replace(team_bids=put(hand.team_bids, side, raised))
        own = hand.bids[self.seat]
        assert isinstance(own, int)
        return hand._replace(bids=put(hand.bids, self.seat, own + action.to - self.contract(hand)))
